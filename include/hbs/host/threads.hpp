// Threads for building trees, and for other tasks that do not depend on each other.
#pragma once

#include <atomic>
#include <exception>

#include "hbs/base/bytes.hpp"
#include "hbs/base/function_ref.hpp"
#include "hbs/host/os/system.hpp"

namespace hbs::inline HBS_ISA {

/// For build_options::parallel. The calling thread works too, so if the system refuses to start
/// more, the tasks still get done. If a task throws, no more are started, and the exception reaches
/// the caller once all threads have ended.
class worker_threads {
 public:
  /// Zero means one for each core that this process may use.
  explicit worker_threads(unsigned count = 0)
      : count_(count != 0 ? count : detail::usable_cores()) {}

  /// The most threads that work at once.
  [[nodiscard]] unsigned count() const { return count_; }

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
