// Threads for building trees.
#pragma once

#include <atomic>

#include "hbs/base/bytes.hpp"
#include "hbs/base/function_ref.hpp"
#include "hbs/host/system.hpp"

namespace hbs::inline HBS_ISA {

/// For build_options::parallel. The calling thread works too, so if the system refuses to start
/// more, the tasks still get done.
class worker_threads {
 public:
  /// Zero means one for each core that this process may use.
  explicit worker_threads(unsigned count = 0)
      : count_(count != 0 ? count : detail::usable_cores()) {}

  void operator()(unsigned tasks, function_ref<void(unsigned)> task) const {
    std::atomic<unsigned> next{0};
    detail::run_on_threads(detail::lesser(count_, tasks), [&] {
      for (unsigned i = next++; i < tasks; i = next++) task(i);
    });
  }

 private:
  unsigned count_;
};

}  // namespace hbs::inline HBS_ISA
