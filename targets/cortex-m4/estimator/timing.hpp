// The Cortex-M4's timing rules at zero wait states. docs/measurements/estimator.md lists them.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "instruction.hpp"

namespace m4 {

/// The cost of a basic block: a run of instructions that only the last can leave.
struct block_timing {
  std::uint32_t address = 0;
  std::uint32_t size = 0;
  std::uint32_t instructions = 0;
  std::uint32_t cycles = 0;       ///< Without the refill.
  std::uint32_t stack_depth = 0;  ///< The furthest that SP goes below where it starts.
  std::uint32_t refill = 0;       ///< Of the pipeline, when the last instruction branches.
  bool may_move_sp = false;
  bool may_fall_through = false;
  bool starts_across_words = false;
  /// For each flash line that the block lies in, the cycle at which the block first needs it.
  std::vector<std::uint32_t> line_needed_at;
};

/// `code` is not empty. No hazard carries from one block to the next.
block_timing time_block(std::span<const instruction> code);

/// The cycles lost between two blocks that run in this order.
inline std::uint32_t branch_penalty(const block_timing& from, const block_timing& to) {
  const bool fell_through = from.may_fall_through && to.address == from.address + from.size;
  if (from.refill == 0 || fell_through) return 0;
  return from.refill + (to.starts_across_words ? 1 : 0);
}

/// The bus splits an access into aligned pieces, and each after the first costs a cycle.
constexpr std::uint32_t alignment_penalty(std::uint32_t address, std::uint32_t size) {
  if (address % 4 == 0 || size == 1) return 0;
  if (address % 2 == 0) return size == 2 ? 0 : 1;
  return size == 4 ? 2 : 1;
}

}  // namespace m4
