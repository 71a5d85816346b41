// Threads for building trees.
#pragma once

#include <pthread.h>
#include <sched.h>

#include <atomic>
#include <vector>

#include "hbs/base/bytes.hpp"
#include "hbs/base/function_ref.hpp"

namespace hbs::inline HBS_ISA {

/// For build_options::parallel. The calling thread works too, so if the system refuses to start
/// more, the tasks still get done.
class worker_threads {
 public:
  /// Zero means one for each core that this process may use.
  explicit worker_threads(unsigned count = 0) : count_(count != 0 ? count : usable_cores()) {}

  void operator()(unsigned tasks, function_ref<void(unsigned)> task) const {
    shared_work work{tasks, task};
    std::vector<::pthread_t> started;
    for (unsigned i = 1; i < detail::lesser(count_, tasks); ++i) {
      ::pthread_t thread{};
      if (::pthread_create(&thread, nullptr, &run, &work) == 0) started.push_back(thread);
    }
    run(&work);
    for (const ::pthread_t thread : started) ::pthread_join(thread, nullptr);
  }

 private:
  struct shared_work {
    unsigned tasks;
    function_ref<void(unsigned)> task;
    std::atomic<unsigned> next{0};
  };

  static void* run(void* argument) {
    auto& work = *static_cast<shared_work*>(argument);
    for (unsigned i = work.next++; i < work.tasks; i = work.next++) work.task(i);
    return nullptr;
  }

  static unsigned usable_cores() {
    ::cpu_set_t allowed;
    if (::sched_getaffinity(0, sizeof allowed, &allowed) != 0) return 1;
    return static_cast<unsigned>(CPU_COUNT(&allowed));
  }

  unsigned count_;
};

}  // namespace hbs::inline HBS_ISA
