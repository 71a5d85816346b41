#include "timing.hpp"

#include <algorithm>

#include "flash.hpp"

namespace m4 {
namespace {

using enum operation;

/// What the instruction before means for the address phase of a memory access.
struct hazards {
  bool overlaps_load = false;  ///< It hides in the data phase of a load.
  bool follows_store = false;
  bool base_just_updated = false;
  bool awaits_address = false;  ///< The ALU's result is not forwarded to address generation.
};

hazards hazards_between(const instruction& before, const instruction& now) {
  hazards found;
  const bool computed = before.kind == compute && before.first != no_register;
  if (now.kind == multiple) found.awaits_address = computed && before.first == now.first;
  if (!now.memory) return found;

  const bool feeds_address = before.first != no_register && (before.first == now.memory->base ||
                                                             before.first == now.memory->index);
  found.awaits_address = computed && feeds_address;
  if (!before.memory) return found;

  found.base_just_updated = before.memory->writes_back && before.memory->base == now.memory->base;
  found.follows_store = before.kind == store && before.memory->index == no_register;
  // Literals come by the code bus, which does not pipeline with the system bus.
  const bool one_bus = !before.memory->literal && !now.memory->literal;
  found.overlaps_load = before.kind == load && !before.writes_pc && one_bus && !feeds_address &&
                        !found.base_just_updated;
  return found;
}

std::uint32_t load_cycles(const instruction& now, const hazards& found) {
  if (now.writes_pc) return 2;
  std::uint32_t cycles = now.words;
  if (!found.overlaps_load || now.spans_words()) ++cycles;
  if (now.memory && now.memory->literal) ++cycles;  // It competes with instruction fetch.
  if (found.follows_store) ++cycles;                // The write buffer drains first.
  return cycles;
}

/// The write buffer hides a store's data phase, unless the address has an index register.
std::uint32_t store_cycles(const instruction& now, const hazards& found) {
  const std::uint32_t address_phase = found.overlaps_load ? 0 : 1;
  const bool indexed = now.memory && now.memory->index != no_register;
  const bool waits = indexed || (found.follows_store && found.base_just_updated);
  return address_phase + (waits ? 1 : 0);
}

std::uint32_t issue_cycles(const instruction& before, const instruction& now,
                           const hazards& found) {
  switch (now.kind) {
    case load: return load_cycles(now, found);
    case store: return store_cycles(now, found);
    case burst:
    case multiple: return 1 + now.words;
    case if_then: return before.size == 2 ? 0 : 1;  // Folded into a 16-bit instruction.
    case store_exclusive:
    case float_move_pair: return 2;
    case table_branch:
    case float_accumulate: return 3;
    case divide: return 7;  // The middle of a range, 2 to 12, that depends on the operands.
    case float_divide: return 14;
    default: return 1;
  }
}

/// The later the target is known, the longer the pipeline stays empty.
std::uint32_t refill_after(const instruction& last) {
  switch (last.kind) {
    case branch: return 1;
    case branch_to_register: return 2;
    case table_branch: return 3;
    case compute: return last.writes_pc ? 2 : 0;
    case load:
    case burst:
    case multiple: return last.writes_pc ? 3 : 0;
    default: return 0;
  }
}

}  // namespace

block_timing time_block(std::span<const instruction> code) {
  block_timing block;
  block.address = code.front().address;
  block.instructions = static_cast<std::uint32_t>(code.size());
  block.refill = refill_after(code.back());
  block.may_fall_through = code.back().conditional;
  block.starts_across_words = code.front().spans_words();

  instruction before;
  std::int32_t depth = 0;
  for (const instruction& now : code) {
    block.size += now.size;
    const std::uint32_t lines = line_of(now.address + now.size - 1) - line_of(block.address) + 1;
    block.line_needed_at.resize(lines, block.cycles);

    const hazards found = hazards_between(before, now);
    block.cycles += issue_cycles(before, now, found) + (found.awaits_address ? 1 : 0);
    block.may_move_sp = block.may_move_sp || now.may_move_sp;
    depth += now.stack_growth;
    if (depth > 0)
      block.stack_depth = std::max(block.stack_depth, static_cast<std::uint32_t>(depth));
    before = now;
  }
  return block;
}

}  // namespace m4
