// The blocks that an operation on one tree must hash, by the specifications alone.
#pragma once

#include <cstddef>

#include "hbs/engine/parameters.hpp"
#include "limit.hpp"

namespace bench {

inline constexpr std::size_t message_size = 32;

struct block_count {
  double parallel = 0;  ///< Independent of enough others to fill lanes.
  double serial = 0;

  /// The time at the CPU's limit. It is a yardstick, and no proven bound.
  [[nodiscard]] double at(const block_times& times) const {
    return parallel * times.parallel + serial * times.serial;
  }
};

struct operation_counts {
  block_count keygen;
  block_count sign;          ///< The mean, with the whole tree at hand and nothing checked.
  block_count verify;        ///< The mean.
  block_count batch_verify;  ///< The same blocks, all on lanes.
};

/// For one LMS or XMSS tree. XMSS keeps its PRFs' midstates where they fill a block.
operation_counts count_blocks(const hbs::parameters& params);

}  // namespace bench
