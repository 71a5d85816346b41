// Threads for building trees, and for other tasks that do not depend on each other.
#pragma once

#include <atomic>
#include <exception>

#include "hbs/base/bytes.hpp"
#include "hbs/base/function_ref.hpp"
#include "hbs/host/os/system.hpp"

namespace hbs::inline HBS_ISA {

/// Runs tasks on several threads. Give a named one to `build_options::parallel`.
class worker_threads {
 public:
  /// Sets the most threads that may work at once. Zero means one for each core that this process
  /// may use.
  explicit worker_threads(unsigned count = 0)
      : count_(count != 0 ? count : detail::usable_cores()) {}

  /// Returns the most threads that work at once, including the caller's.
  [[nodiscard]] unsigned count() const { return count_; }

  /// Calls `task(0)` to `task(tasks - 1)`, and returns when all have returned. The calling thread
  /// works too, so the tasks get done even if the system refuses to start more threads.
  ///
  /// If a task throws, no more are started, and the exception reaches the caller once all the
  /// threads have ended.
  void operator()(unsigned tasks, function_ref<void(unsigned)> task) const {
    std::atomic<unsigned> next{0};
    std::atomic<bool> stopped{!task};
    const auto take_tasks = [&] {
      for (unsigned i = next++; i < tasks && !stopped; i = next++) task(i);
    };
#if defined(__cpp_exceptions)
    std::exception_ptr thrown;
    detail::run_on_threads(detail::lesser(count_, tasks), [&] {
      try {
        take_tasks();
      } catch (...) {
        if (!stopped.exchange(true)) thrown = std::current_exception();
      }
    });
    if (thrown) std::rethrow_exception(thrown);
#else
    detail::run_on_threads(detail::lesser(count_, tasks), take_tasks);
#endif
  }

 private:
  unsigned count_;
};

}  // namespace hbs::inline HBS_ISA
