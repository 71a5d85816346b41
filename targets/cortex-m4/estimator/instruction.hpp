// A Thumb instruction, reduced to what its timing depends on.
#pragma once

#include <cstdint>
#include <optional>

namespace m4 {

/// Instructions that share a timing rule.
enum class operation : std::uint8_t {
  compute,  ///< Everything not named below.
  compare,
  load,
  store,
  store_exclusive,
  burst,     ///< LDRD, STRD, VSTR, PUSH and POP.
  multiple,  ///< LDM and STM.
  branch,
  branch_to_register,
  table_branch,
  if_then,
  divide,
  float_divide,
  float_accumulate,
  float_move,
  float_move_pair,
};

/// Only ever compared.
using register_id = unsigned;
inline constexpr register_id no_register = 0;

struct memory_operand {
  register_id base = no_register;
  register_id index = no_register;
  bool literal = false;  ///< The base is PC.
  bool writes_back = false;
};

struct instruction {
  std::uint32_t address = 0;
  std::uint32_t size = 0;
  operation kind = operation::compute;
  register_id first = no_register;  ///< The result, or the base of LDM and STM.
  std::optional<memory_operand> memory;
  std::uint32_t words = 0;  ///< Moved to or from memory.
  std::int32_t stack_growth = 0;
  bool may_move_sp = false;
  bool writes_pc = false;
  bool conditional = false;

  /// Whether it takes two fetches, which are of whole words.
  [[nodiscard]] bool spans_words() const { return size == 4 && address % 4 != 0; }
};

}  // namespace m4
