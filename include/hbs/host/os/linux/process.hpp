// The process on Linux: its identity, its randomness and its threads.
#pragma once

#include <pthread.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/random.h>
#include <unistd.h>

#include <vector>

#include "hbs/base/function_ref.hpp"
#include "hbs/host/os/linux/mapping.hpp"

namespace hbs::inline HBS_ISA::detail {

inline std::uint64_t process_id() { return static_cast<std::uint64_t>(::getpid()); }

/// Notices that it is now in a forked child. A process id can come round again, or be the same in
/// a new namespace, so it also keeps a page that the kernel clears on fork.
class fork_detector {
 public:
  fork_detector() {
    if (!page_) return;
    // Without it, on a kernel before 4.14, the process id is all there is.
    ::madvise(page_.memory().data(), page_.memory().size(), MADV_WIPEONFORK);
    page_.memory()[0] = 1;
  }

  [[nodiscard]] bool forked() const {
    return process_id() != owner_ || (page_ && page_.memory()[0] == 0);
  }

 private:
  std::uint64_t owner_ = process_id();
  mapping page_{1};
};

/// It waits until the kernel's generator is seeded.
[[nodiscard]] inline bool fill_random(byte_span out) {
  const auto some = [&](std::size_t done) { return ::getrandom(&out[done], out.size() - done, 0); };
  return transfer(out.size(), some) == out.size();
}

inline unsigned usable_cores() {
  ::cpu_set_t allowed;
  if (::sched_getaffinity(0, sizeof allowed, &allowed) != 0) return 1;
  return static_cast<unsigned>(CPU_COUNT(&allowed));
}

/// Runs `work` here, and on as many as can be started of `count` - 1 other threads. It must
/// not throw, since they use this thread's stack.
inline void run_on_threads(unsigned count, function_ref<void()> work) {
  const auto run = [](void* shared) -> void* {
    (*static_cast<function_ref<void()>*>(shared))();
    return nullptr;
  };
  std::vector<::pthread_t> started;
  started.reserve(count);
  for (unsigned i = 1; i < count; ++i) {
    ::pthread_t thread{};
    if (::pthread_create(&thread, nullptr, run, &work) == 0) started.push_back(thread);
  }
  work();
  for (const ::pthread_t thread : started) ::pthread_join(thread, nullptr);
}

}  // namespace hbs::inline HBS_ISA::detail
