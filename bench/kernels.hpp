// What one block costs on the bare kernels of the backend in use.
#pragma once

#include <chrono>

#include "hbs/hash/policy.hpp"

namespace bench {

/// In seconds for each block, or each call of the permutation.
struct kernel_times {
  double parallel;  ///< On the fastest kernel, with all its lanes busy.
  double serial;    ///< One after another.
};

/// Takes about a millisecond.
kernel_times time_kernels(hbs::hash_id hash);

template <class Work>
double seconds_for(const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

}  // namespace bench
