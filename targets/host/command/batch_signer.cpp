#include "batch_signer.hpp"

#include <algorithm>
#include <utility>

namespace cli {

void check_expected(const sign_arguments& args, const file_facts& found) {
  if (!args.expected_sha256 || args.expected_sha256 == found.sha256) return;
  throw failure(args.files.front() + ": it was cut short, or is another file: its " +
                std::to_string(found.size) + " bytes have the SHA-256 " + found.sha256 +
                ", and --expect-sha256 says " + *args.expected_sha256);
}

batch_signer::batch_signer(hbs::opened_key key, const sign_arguments& args, const wrapping& form,
                           bool is_logged)
    : signer_(value_of(hbs::file_signer<>::open(std::move(key)))),
      args_(&args),
      form_(&form),
      needs_facts_(is_logged || args.json || args.expected_sha256) {}

void batch_signer::sign_all(std::vector<signing_job>& jobs, outbox& out) {
  constexpr std::size_t first_round = 16;
  // On a terminal, the line for each file shows the progress.
  const bool needs_meter = !is_terminal(standard_stream(standard::output));
  progress_meter progress("Signing");
  for (std::size_t done = 0; done < jobs.size();) {
    const std::size_t end = std::min(done + std::max(done, first_round), jobs.size());
    while (done < end) {
      if (needs_meter) progress(done, jobs.size());
      const auto left = std::span(jobs).first(end).subspan(done);
      const std::size_t count = side_by_side(left);
      sign_together(left.first(count), left.size(), out);
      done += count;
    }
    out.release();
    out.sync();
  }
}

/// How many of these files to work on together. A stream is alone, since its other end may wait
/// for an earlier signature; and so is a file to attach, which is held in memory.
std::size_t batch_signer::side_by_side(std::span<const signing_job> jobs) const {
  const auto most = std::min<std::size_t>({jobs.size(), std::size_t{8} * threads_.count(), 128});
  if (args_->attach || threads_.count() == 1) return 1;
  std::size_t count = 0;
  while (count < most && !jobs[count].reads_stream && !jobs[count].writes_stream) ++count;
  return std::max<std::size_t>(count, 1);
}

void batch_signer::sign_together(std::span<signing_job> jobs, std::uint64_t reserve, outbox& out) {
  if (jobs.front().reads_stream || jobs.front().writes_stream) out.release();
  std::vector<draft> files(jobs.size());
  const bool is_alone = jobs.size() == 1;
  if (!is_alone && !signs_a_summary()) {
    // The files are read after any wait for the key, and for indexes that are already ours.
    jobs.front().open_message();
    if (out.is_empty()) jobs.front().open_signature(form_->output_size(0));
    check(signer_.reserve(options_for(reserve)));
  }
  for (std::size_t i = 0; i < jobs.size(); ++i) files[i].job = &jobs[i];
  // No step is taken for the first file that has failed, or for any after it.
  const auto sound = [&] {
    const auto failed = std::ranges::find_if(files, [](const draft& file) { return !!file.error; });
    return static_cast<unsigned>(failed - files.begin());
  };
  const auto attempt = [&](unsigned i, const auto& step) {
    try {
      step(files[i]);
    } catch (...) {
      files[i].error = std::current_exception();
    }
    if (!is_alone) files[i].job->message.reset();  // So that few descriptors are open at once.
  };
  threads_(sound(), [&](unsigned i) {
    const auto later = is_alone ? std::nullopt : std::optional<std::size_t>(i);
    attempt(i, [&](draft& file) { read(file, later); });
  });
  for (unsigned i = 0; i < sound(); ++i)
    attempt(i, [&](draft& file) { sign(file, reserve - i, i == 0 && out.is_empty()); });
  threads_(sound(), [&](unsigned i) { attempt(i, [&](draft& file) { read_again(file); }); });
  for (draft& file : files) {
    if (file.error) std::rethrow_exception(file.error);
    out.add(*file.job, {std::move(file.output), file.made.index}, file.facts, file.remaining);
  }
}

hbs::sign_options batch_signer::options_for(std::uint64_t reserve) {
  return {.reserve = reserve, .build = {rebuilding_, threads_}};
}

bool batch_signer::signs_a_summary() const {
  return args_->prehash || args_->format == signature_format::cms;
}

/// With `later`, it also hashes the file for the signature that comes so many after the next.
void batch_signer::read(draft& file, std::optional<std::size_t> later) const {
  input_file& message = file.job->open_message();
  if (args_->attach) file.attached = message.hold();
  if (signs_a_summary()) {
    file.summary = summarise(message, file.facts);
    return;
  }
  if (args_->format == signature_format::cose) file.start = form_->cose_start(message.measure());
  if (args_->tries > 1) {
    message.make_repeatable();
  } else if (later && message.is_rereadable()) {
    file.hashed = signer_.hash_ahead(*later, [&](hbs::message_sink sink) {
      sink(file.start);
      return message.feed(sink);
    });
    check(message.error());
  }
}

void batch_signer::sign(draft& file, std::uint64_t reserve, bool opens_output) {
  const std::size_t size = form_->output_size(file.attached.size());
  if (opens_output) file.job->open_signature(size);
  file.output.reserve(size);  // Running out of memory must not cost an index.
  const hbs::sign_options options = options_for(reserve);
  const hbs::search_options search{.tries = args_->tries};
  if (signs_a_summary()) {
    file.made = value_of(signer_.sign_searching(hbs::byte_view(file.summary), search, options));
  } else {
    input_file& message = file.job->open_message();
    file_meter meter;
    bool is_to_measure = needs_facts_ && !message.is_rereadable();
    const auto feed = [&](hbs::message_sink sink) {
      const bool measures = std::exchange(is_to_measure, false);
      sink(file.start);
      return message.feed([&](hbs::byte_view piece) {
        if (measures) meter.update(piece);
        sink(piece);
      });
    };
    auto made = search.tries > 1 ? signer_.sign_searching(feed, search, options)
                                 : signer_.sign_hashed(file.hashed, feed, options);
    check(message.error());
    file.made = value_of(std::move(made));
    if (needs_facts_) file.facts = meter.finish();
  }
  file.remaining = signer_.remaining();
}

void batch_signer::read_again(draft& file) const {
  input_file& message = file.job->open_message();
  // A file's time does not show every write: it is coarse, and a mapping does not set it. So the
  // signature must also hold for a second reading, which is the one that the log describes.
  if (!signs_a_summary() && message.is_rereadable()) {
    file_meter meter;
    if (verify_file(signer_.public_key(), message, file.made.bytes, needs_facts_ ? &meter : nullptr,
                    file.start) != hbs::verdict::valid)
      throw failure(message.changed());
    if (needs_facts_) file.facts = meter.finish();
  }
  // COSE has signed the size that the file had at the start.
  if (!file.start.empty() && file.start != form_->cose_start(message.measure()))
    throw failure(message.changed());
  check_expected(*args_, file.facts);
  form_->assemble(file.made.bytes, file.summary, file.attached, file.output);
  file.job->message.reset();
}

/// Returns what is signed in place of the file: its digest, or the attributes of CMS. The file is
/// read before an index is spent. A regular one is read twice here too.
hbs::byte_vector batch_signer::summarise(input_file& message, file_facts& facts) const {
  const auto summary_of = [&](file_meter* meter) {
    const auto feed = [&](hbs::message_sink sink) {
      message.read_all([&](hbs::byte_view piece) {
        sink(piece);
        if (meter != nullptr) meter->update(piece);
      });
      return true;
    };
    if (!args_->prehash) return form_->cms_attributes(feed);
    digester hash(*args_->prehash);
    feed([&](hbs::byte_view piece) { hash.update(piece); });
    return hash.finish();
  };
  file_meter meter;
  hbs::byte_vector summary = summary_of(needs_facts_ ? &meter : nullptr);
  facts = meter.finish();
  check_expected(*args_, facts);
  if (message.is_rereadable() && summary_of(nullptr) != summary) throw failure(message.changed());
  return summary;
}

}  // namespace cli
