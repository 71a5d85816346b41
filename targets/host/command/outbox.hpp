// Signatures that are made, and wait for their lines in the log.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "batch.hpp"
#include "log_writer.hpp"

namespace cli {

/// No signature leaves it before its line is durable. The lines of many share one sync.
class outbox {
 public:
  /// Both must outlive it.
  outbox(const sign_arguments& args, const log_writer& log, bool is_batch)
      : args_(&args), log_(&log), is_batch_(is_batch) {}

  /// It may release the signature at once.
  void add(signing_job& job, hbs::file_signature made, const file_facts& facts,
           std::uint64_t remaining);
  /// Logs all that wait, and then writes them. Those that an error leaves over are dropped.
  void release();
  /// Makes the signatures of a batch durable.
  void sync();

  [[nodiscard]] bool is_empty() const { return waiting_.empty(); }
  [[nodiscard]] std::size_t released() const { return released_; }

 private:
  struct item {
    signing_job* job;
    std::vector<std::uint8_t> signature;
    std::string report;  ///< Its line for standard output, if any.
  };

  const sign_arguments* args_;
  const log_writer* log_;
  bool is_batch_;
  std::vector<item> waiting_;
  std::string lines_;
  std::uint64_t bytes_signed_ = 0;  ///< By those that wait.
  std::size_t released_ = 0;
  std::vector<std::string> unsynced_;
};

}  // namespace cli
