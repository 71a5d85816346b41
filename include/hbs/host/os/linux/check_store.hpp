// The part of the conformance test that needs processes: races, forks and crashes.
#pragma once

#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <vector>

#include "hbs/host/os/linux/mapping.hpp"
#include "hbs/store/check_store.hpp"

namespace hbs::inline HBS_ISA {
namespace detail {

/// Runs `work`, which must end the process, in a child. Returns the child's id, or -1.
template <class Work>
::pid_t in_child(const Work& work) noexcept {
  const ::pid_t child = ::fork();
  if (child != 0) return child;
  work();
  ::_exit(1);
}

/// As waitpid gives it, or -1.
inline int ending_of(::pid_t child) {
  int ending = -1;
  if (child > 0) retry_interrupted([&] { return ::waitpid(child, &ending, 0); });
  return ending;
}

/// Fills `taken`, opening again after a refusal, and dies with the last handle open.
template <class Open>
void race_and_crash(Open& open, std::span<index_range> taken) {
  for (unsigned attempt = 0; attempt < 1000; ++attempt) {
    auto handle = open();
    while (handle) {
      const result<index_range> one = (*handle).commit(1 + taken.size() % 2);
      if (!one) break;
      taken.front() = *one;
      taken = taken.subspan(1);
      if (taken.empty()) static_cast<void>(::raise(SIGKILL));
    }
    ::usleep(1000);
  }
}

}  // namespace detail

/// Tests a `state_store` of your own across processes, on Linux only. Four processes commit at once
/// and are killed. Then the store's `owns()` must fail in a forked child.
///
/// `open` is as for `check_store`, on a state that processes share. The state needs at least 400
/// indexes, and about 300 are spent. Call it while the program has only one thread.
template <class Open>
store_report check_store_in_processes(Open open) {
  using namespace detail;
  constexpr std::size_t commits = 50;
  std::array<::pid_t, 4> children{};
  const mapping shared =
      mapping::shared_with_children(children.size() * commits * sizeof(index_range));
  if (!shared) return {"the test could not map memory"};
  const std::span taken(reinterpret_cast<index_range*>(shared.memory().data()),
                        children.size() * commits);
  for (std::size_t i = 0; i < children.size(); ++i) {
    children[i] = in_child([&] { race_and_crash(open, taken.subspan(i * commits, commits)); });
  }
  for (const ::pid_t child : children) ending_of(child);

  store_ledger ledger;
  std::ranges::sort(taken, {}, &index_range::next);
  for (std::size_t i = 0; i < taken.size(); ++i) {
    ledger.expect(taken[i].size() != 0,
                  "every process must get its turn, from at least 400 indexes");
    ledger.expect(i == 0 || taken[i - 1].end <= taken[i].next,
                  "a commit must be atomic, so that processes never get the same index");
  }
  auto handle = open();
  if (!ledger.opened(handle) || !handle) return ledger.report();
  auto& store = *handle;
  ledger.expect(store.range().next >= taken.back().end, "a commit must survive a crash");
  ledger.take(store, 2);
  const ::pid_t forked = in_child([&] { ::_exit(store.owns() == status::ok ? 1 : 0); });
  ledger.expect(ending_of(forked) == 0, "owns() must fail in a forked child");
  return ledger.report();
}

}  // namespace hbs::inline HBS_ISA
