#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "batch.hpp"
#include "batch_signer.hpp"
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
      std::to_string(left) + " signatures left, and this run needs " + std::to_string(files);
  if (left < files)
    throw failure(args.key + ": the key would be exhausted: " + counts, exit_status::key_refuses);
  if (left - files < args.guard.min_remaining) {
    throw failure(args.key + ": the key would fall below --min-remaining " +
                      std::to_string(args.guard.min_remaining) + ": " + counts,
                  exit_status::key_refuses);
  }
}

/// Reads the whole file before any index is spent, so a stream that was cut short costs none.
void check_expected_first(const sign_arguments& args, input_file& message) {
  message.make_rereadable();
  file_meter meter;
  message.read_all([&](hbs::byte_view piece) { meter.update(piece); });
  check_expected(args, meter.finish());
}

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
