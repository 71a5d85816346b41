// What one block costs on the bare kernels of the backend in use.
#pragma once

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

}  // namespace bench
