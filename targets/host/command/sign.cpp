#include <algorithm>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "batch.hpp"
#include "commands.hpp"
#include "log_writer.hpp"
#include "outbox.hpp"
#include "passphrase.hpp"
#include "private_key.hpp"

namespace cli {
namespace {

void check_usage(const sign_arguments& args) {
  for (const auto& [is_given, option] : {std::pair{args.output.has_value(), "-o"},
                                         {args.expected_sha256.has_value(), "--expect-sha256"},
                                         {args.name.has_value(), "--name"}}) {
    if (is_given && args.files.size() != 1) throw failure(std::string(option) + " takes one FILE");
  }
  for (const std::string& file : args.files) {
    if (file == "-" && !args.output) throw failure("signing standard input needs -o SIG");
  }
  check_format_usage(args);
  if (args.json && args.output && leads_to_standard_output(*args.output))
    throw failure("--json needs standard output, so the signature must go elsewhere");
}

void check_enough_left(const sign_arguments& args, std::uint64_t left, std::size_t files) {
  if (left == 0) throw failure(error_in(args.key, hbs::status::exhausted));
  const std::string counts =
      std::to_string(left) + " signatures left, and " + std::to_string(files) + " files to sign";
  if (left < files)
    throw failure(args.key + ": the key would be exhausted: " + counts, exit_status::key_refuses);
  if (left - files < args.guard.min_remaining) {
    throw failure(args.key + ": the key would fall below --min-remaining " +
                      std::to_string(args.guard.min_remaining) + ": " + counts,
                  exit_status::key_refuses);
  }
}

void check_expected(const sign_arguments& args, const file_facts& found) {
  if (!args.expected_sha256 || args.expected_sha256 == found.sha256) return;
  throw failure(args.files.front() + ": it was cut short, or is another file: its " +
                std::to_string(found.size) + " bytes have the SHA-256 " + found.sha256 +
                ", and --expect-sha256 says " + *args.expected_sha256);
}

/// Reads the whole file before any index is spent, so a stream that was cut short costs none.
void check_expected_first(const sign_arguments& args, input_file& message) {
  message.make_rereadable();
  file_meter meter;
  message.read_all([&](hbs::byte_view piece) { meter.update(piece); });
  check_expected(args, meter.finish());
}

/// Signs in rounds, each of which shares one commit and one sync of its signatures. A round is as
/// long as all before it, so a run that stops loses no more indexes than it has used, or than the
/// first round has.
class batch_signer {
 public:
  batch_signer(hbs::opened_key key, const sign_arguments& args, const wrapping& form,
               bool is_logged)
      : signer_(value_of(hbs::file_signer<>::open(std::move(key)))),
        args_(&args),
        form_(&form),
        needs_facts_(is_logged || args.json || args.expected_sha256) {}

  void sign_all(std::vector<signing_job>& jobs, outbox& out) {
    constexpr std::size_t first_round = 16;
    // On a terminal, the line for each file shows the progress.
    const bool needs_meter = !is_terminal(standard_stream(standard::output));
    progress_meter progress("Signing");
    for (std::size_t done = 0; done < jobs.size();) {
      const std::size_t end = std::min(done + std::max(done, first_round), jobs.size());
      for (; done < end; ++done) {
        if (needs_meter) progress(done, jobs.size());
        sign_one(jobs[done], end - done, out);
      }
      out.release();
      out.sync();
    }
  }

 private:
  void sign_one(signing_job& job, std::uint64_t reserve, outbox& out) {
    // The other end of a pipe may be waiting for an earlier signature.
    if (job.reads_stream || job.writes_stream) out.release();
    input_file& message = job.open_message();
    const hbs::byte_view attached = args_->attach ? message.hold() : hbs::byte_view();
    const std::size_t size = form_->output_size(attached.size());
    if (out.is_empty()) job.open_signature(size);
    hbs::byte_vector output;
    output.reserve(size);  // Running out of memory must not cost an index.
    const hbs::sign_options options{.reserve = reserve, .build = {rebuilding_, threads_}};
    file_facts facts;
    hbs::byte_vector summary;
    hbs::file_signature made;
    if (args_->prehash || args_->format == signature_format::cms) {
      summary = summarise(message, facts);
      made = value_of(
          signer_.sign_searching(hbs::byte_view(summary), {.tries = args_->tries}, options));
    } else {
      const bool is_cose = args_->format == signature_format::cose;
      made = sign_contents(is_cose ? form_->cose_start(message.measure()) : hbs::byte_vector(),
                           message, options, facts);
    }
    form_->assemble(made.bytes, summary, attached, output);
    job.message.reset();
    out.add(job, {std::move(output), made.index}, facts, signer_.remaining());
  }

  /// Signs `start` and then the file.
  hbs::file_signature sign_contents(hbs::byte_view start, input_file& message,
                                    const hbs::sign_options& options, file_facts& facts) {
    if (args_->tries > 1) message.make_repeatable();
    file_meter meter;
    bool is_to_measure = needs_facts_ && !message.is_rereadable();
    const auto feed = [&](hbs::message_sink sink) {
      const bool measures = std::exchange(is_to_measure, false);
      sink(start);
      return message.feed([&](hbs::byte_view piece) {
        if (measures) meter.update(piece);
        sink(piece);
      });
    };
    auto made = signer_.sign_searching(feed, {.tries = args_->tries}, options);
    check(message.error());
    check(made.error());
    // A file's time does not show every write: it is coarse, and a mapping does not set it. So the
    // signature must also hold for a second reading, which is the one that the log describes.
    if (message.is_rereadable() &&
        verify_file(signer_.public_key(), message, made->bytes, needs_facts_ ? &meter : nullptr,
                    start) != hbs::verdict::valid)
      throw failure(message.changed());
    if (needs_facts_) facts = meter.finish();
    // COSE has signed the size that the file had at the start.
    if (!start.empty() && !std::ranges::equal(start, form_->cose_start(message.measure())))
      throw failure(message.changed());
    check_expected(*args_, facts);
    return *std::move(made);
  }

  /// Returns what is signed in place of the file: its digest, or the attributes of CMS. The file is
  /// read before an index is spent. A regular one is read twice here too.
  hbs::byte_vector summarise(input_file& message, file_facts& facts) const {
    const auto read = [&](file_meter* meter) {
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
    hbs::byte_vector summary = read(needs_facts_ ? &meter : nullptr);
    facts = meter.finish();
    check_expected(*args_, facts);
    if (message.is_rereadable() && read(nullptr) != summary) throw failure(message.changed());
    return summary;
  }

  hbs::file_signer<> signer_;
  const sign_arguments* args_;
  const wrapping* form_;
  bool needs_facts_;
  progress_meter rebuilding_{"Rebuilding the cache"};
  hbs::worker_threads threads_;
};

/// Releases what was signed before the error, and says how far the run came.
[[noreturn]] void stop_early(const failure& error, const std::vector<signing_job>& jobs,
                             outbox& out) {
  exit_status code = error.code();
  try {
    out.release();
  } catch (const failure& another) {
    complain(another.what());
    code = another.code();
  }
  const std::size_t done = out.released();
  if (done == 0 || done == jobs.size()) throw failure(error.what(), code);
  complain(error.what());
  out.sync();
  throw failure("stopped at " + jobs[done].input + ", after " + std::to_string(done) + " of " +
                    std::to_string(jobs.size()) + " files",
                code);
}

}  // namespace

exit_status sign(const sign_arguments& args) {
  check_usage(args);
  hbs::key_file key = open_key_state(args, hbs::key_file::access::sign, args.files);
  check(key.refusal());
  const log_writer log(key);
  const wrapping form(args, key.header());
  std::vector<signing_job> jobs = plan_batch(args, key, log.path(), form);
  check_enough_left(args, key.range().size(), jobs.size());
  if (args.expected_sha256 && !args.prehash && args.format != signature_format::cms)
    check_expected_first(args, jobs.front().open_message());
  batch_signer signer(unlock(std::move(key), args), args, form, log.is_kept());
  outbox out(args, log, jobs.size() > 1);
  try {
    signer.sign_all(jobs, out);
  } catch (const failure& error) {
    stop_early(error, jobs, out);
  }
  return exit_status::done;
}

}  // namespace cli
