// The process on Windows: its identity, its randomness and its threads.
#pragma once

#include <bit>
#include <vector>

#include "hbs/base/bytes.hpp"
#include "hbs/base/function_ref.hpp"
#include "hbs/host/os/windows/api.hpp"

namespace hbs::inline HBS_ISA::detail {

inline std::uint64_t process_id() { return ::GetCurrentProcessId(); }

/// Windows has no fork, but a process can be cloned.
class fork_detector {
 public:
  [[nodiscard]] bool forked() const { return process_id() != owner_; }

 private:
  std::uint64_t owner_ = process_id();
};

[[nodiscard]] inline bool fill_random(byte_span out) {
  const auto size = static_cast<ULONG>(out.size());
  return size == out.size() &&
         ::BCryptGenRandom(nullptr, out.data(), size, BCRYPT_USE_SYSTEM_PREFERRED_RNG) == 0;
}

inline unsigned usable_cores() {
  DWORD_PTR allowed = 0;
  DWORD_PTR all = 0;
  ::GetProcessAffinityMask(::GetCurrentProcess(), &allowed, &all);
  return greater(static_cast<unsigned>(std::popcount(allowed)), 1U);
}

inline DWORD WINAPI run_shared_work(void* shared) {
  (*static_cast<function_ref<void()>*>(shared))();
  return 0;
}

/// Runs `work` here, and on as many as can be started of `count` - 1 other threads. It must
/// not throw, since they use this thread's stack.
inline void run_on_threads(unsigned count, function_ref<void()> work) {
  std::vector<HANDLE> started;
  started.reserve(count);
  for (unsigned i = 1; i < count; ++i) {
    HANDLE thread = ::CreateThread(nullptr, 0, run_shared_work, &work, 0, nullptr);
    if (thread != nullptr) started.push_back(thread);
  }
  work();
  for (HANDLE thread : started) {
    ::WaitForSingleObject(thread, INFINITE);
    ::CloseHandle(thread);
  }
}

}  // namespace hbs::inline HBS_ISA::detail
