// What one block costs on the bare kernels of the backend in use.
#pragma once

#include <chrono>

#include "hbs/hash/policy.hpp"
#include "support.hpp"

namespace bench {

/// In seconds for each block, or each call of the permutation.
struct kernel_times {
  double parallel = never;  ///< On the fastest kernel, with all its lanes busy.
  double serial = never;    ///< One after another.
};

inline void keep_best(kernel_times& best, const kernel_times& times) {
  keep_best(best.parallel, times.parallel);
  keep_best(best.serial, times.serial);
}

/// Takes about a millisecond.
kernel_times time_kernels(hbs::hash_id hash);

template <class Work>
double seconds_for(const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

}  // namespace bench
