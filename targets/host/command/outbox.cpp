#include "outbox.hpp"

#include <utility>

namespace cli {
namespace {

// Past either of these, one more sync is cheap beside the work that it covers.
constexpr std::size_t most_waiting = 1024;
constexpr std::uint64_t most_bytes_signed = std::uint64_t{64} << 20U;

}  // namespace

void outbox::add(signing_job& job, hbs::file_signature made, const file_facts& facts,
                 std::uint64_t remaining) {
  std::string report;
  if (log_->is_kept() || args_->json) {
    json entry =
        log_->entry_for(made.index, args_->name.value_or(job.input), facts, args_->prehash);
    if (args_->format != signature_format::raw)
      entry["format"] = signature_format_names.at(static_cast<std::size_t>(args_->format));
    lines_ += line_of(entry) + '\n';
    entry["remaining"] = remaining;
    if (args_->json) report = line_of(entry);
  }
  if (!args_->json && !job.writes_stream) {
    report = job.output + ": index " + std::to_string(made.index) + ", " +
             std::to_string(remaining) + " left";
  }
  waiting_.push_back({&job, std::move(made.bytes), std::move(report)});
  bytes_signed_ += facts.size;
  if (!log_->is_kept() || job.writes_stream || waiting_.size() >= most_waiting ||
      bytes_signed_ >= most_bytes_signed)
    release();
}

void outbox::release() {
  using hbs::os::new_file;
  if (waiting_.empty()) return;
  const std::vector<item> items = std::exchange(waiting_, {});
  bytes_signed_ = 0;
  log_->write(std::exchange(lines_, {}));
  for (const item& one : items) {
    signing_job& job = *one.job;
    job.open_signature(one.signature.size())
        .write(one.signature, is_batch_ ? new_file::lazily : new_file::durably);
    job.signature.reset();
    ++released_;
    if (is_batch_) unsynced_.push_back(job.output);
    if (!one.report.empty()) (args_->json ? print_verbatim : print)(one.report);
  }
}

void outbox::sync() { sync_together(std::exchange(unsynced_, {})); }

}  // namespace cli
