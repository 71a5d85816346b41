#include <algorithm>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "batch.hpp"
#include "commands.hpp"
#include "load.hpp"
#include "private_key.hpp"

namespace cli {
namespace {

void check_usage(const sign_arguments& args) {
  if (args.output && args.files.size() != 1) throw failure("-o takes one FILE");
  for (const std::string& file : args.files) {
    if (file == "-" && !args.output) throw failure("signing standard input needs -o SIG");
  }
}

void check_enough_left(const std::string& key, std::uint64_t left, std::size_t files) {
  if (left == 0) throw failure(error_in(key, hbs::status::exhausted));
  if (left < files) {
    throw failure(key + ": the key would be exhausted: " + std::to_string(left) +
                      " signatures left, and " + std::to_string(files) + " files to sign",
                  exit_status::key_refuses);
  }
}

hbs::host_result<hbs::file_signature> sign_file(hbs::file_signer<>& signer, input_file& message,
                                                const hbs::search_options& search,
                                                const hbs::sign_options& options) {
  if (search.tries > 1) message.make_repeatable();
  const auto feed = [&](hbs::message_sink sink) { return message.feed(sink); };
  auto made = signer.sign_searching(feed, search, options);
  if (message.error()) return message.error();
  // A file's time does not show every write: it is coarse, and a mapping does not set it. So the
  // signature must also hold for a second reading.
  if (made && message.is_rereadable() &&
      verify_file(signer.public_key(), message, made->bytes) != hbs::verdict::valid) {
    return message.changed();
  }
  return made;
}

/// Signs in rounds, each of which shares one commit and one sync of its signatures. A round is as
/// long as all before it, so a run that stops loses no more indexes than it has used, or than the
/// first round has.
class batch_signer {
 public:
  batch_signer(hbs::opened_key key, std::uint32_t tries)
      : signer_(value_of(hbs::file_signer<>::open(std::move(key)))), tries_(tries) {}

  void sign_all(std::vector<signing_job>& jobs) {
    constexpr std::size_t first_round = 16;
    is_batch_ = jobs.size() > 1;
    // On a terminal, the line for each file shows the progress.
    const bool needs_meter = !is_terminal(standard_stream(standard::output));
    progress_meter progress("Signing");
    while (done_ < jobs.size()) {
      const std::size_t end = std::min(done_ + std::max(done_, first_round), jobs.size());
      for (; done_ < end; ++done_) {
        if (needs_meter) progress(done_, jobs.size());
        sign_one(jobs[done_], end - done_);
      }
      sync();
    }
  }

  [[nodiscard]] std::size_t done() const { return done_; }
  void sync() { sync_together(std::exchange(unsynced_, {})); }

 private:
  void sign_one(signing_job& job, std::uint64_t reserve) {
    using hbs::os::new_file;
    input_file& message = job.open_message();
    output_file& output = job.open_signature(signature_size(signer_.params()));
    const auto made = value_of(sign_file(signer_, message, {.tries = tries_},
                                         {.reserve = reserve, .build = {rebuilding_, threads_}}));
    output.write(made.bytes, is_batch_ ? new_file::lazily : new_file::durably);
    job.message.reset();
    job.signature.reset();
    if (is_batch_) unsynced_.push_back(job.output);
    if (is_stream(job.output)) return;
    print(job.output + ": index " + std::to_string(made.index) + ", " +
          std::to_string(signer_.remaining()) + " left");
  }

  hbs::file_signer<> signer_;
  std::uint32_t tries_;
  progress_meter rebuilding_{"Rebuilding the cache"};
  hbs::worker_threads threads_;
  bool is_batch_ = false;
  std::size_t done_ = 0;
  std::vector<std::string> unsynced_;
};

}  // namespace

exit_status sign(const sign_arguments& args) {
  check_usage(args);
  hbs::opened_key key = open_private_key(args, args.files);
  check(key.refusal);
  std::vector<signing_job> jobs = plan_batch(args, key);
  check_enough_left(args.key, key.store.range().size(), jobs.size());
  batch_signer signer(std::move(key), args.tries);
  try {
    signer.sign_all(jobs);
  } catch (const failure& error) {
    if (signer.done() == 0 || signer.done() == jobs.size()) throw;
    complain(error.what());
    signer.sync();
    throw failure("stopped at " + jobs[signer.done()].input + ", after " +
                      std::to_string(signer.done()) + " of " + std::to_string(jobs.size()) +
                      " files",
                  error.code());
  }
  return exit_status::done;
}

}  // namespace cli
