// Forced into every file of the build that run.py makes. Each check there calls `hbs_check` when
// its condition holds, and so is about to refuse something.
#pragma once

#include <array>
#include <atomic>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <type_traits>

// NOLINTBEGIN(concurrency-mt-unsafe): nothing changes these variables

/// False for the check that HBS_MUTANT takes out. The file HBS_CHECK_LOG gets each one's number.
[[gnu::noinline]] inline bool hbs_check_at_run_time(unsigned number) {
  static std::array<std::atomic<bool>, 1000> seen;
  const int reason = errno;
  const char* const log = std::getenv("HBS_CHECK_LOG");
  if (log != nullptr && !seen.at(number).exchange(true)) {
    if (std::FILE* const file = std::fopen(log, "ae")) {
      static_cast<void>(std::fprintf(file, "%u\n", number));
      static_cast<void>(std::fclose(file));
    }
  }
  errno = reason;
  const char* const removed = std::getenv("HBS_MUTANT");
  return removed == nullptr || std::strtoul(removed, nullptr, 10) != number;
}

// NOLINTEND(concurrency-mt-unsafe)

constexpr bool hbs_check(unsigned number) {
  return std::is_constant_evaluated() || hbs_check_at_run_time(number);
}
