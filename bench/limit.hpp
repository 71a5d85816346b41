// The limit: the least time in which this CPU could hash a textbook block.
#pragma once

#include "hbs/hash/backend.hpp"
#include "hbs/hash/policy.hpp"
#include "support.hpp"

namespace bench {

/// In seconds for each block, or each call of the permutation. Only x86-64 has a limit, and
/// elsewhere these stay `never`.
struct block_times {
  double parallel = never;  ///< Where enough blocks are independent.
  double serial = never;    ///< Where each waits for the one before.
};

inline void keep_best(block_times& best, const block_times& times) {
  keep_best(best.parallel, times.parallel);
  keep_best(best.serial, times.serial);
}

/// For the instructions that `backend` may use. It takes a few milliseconds.
block_times measure_limit(hbs::hash_id hash, hbs::backend backend);

}  // namespace bench
