// From machine code to instructions. Nothing else knows of Capstone.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "instruction.hpp"

namespace m4 {

class decoder {
 public:
  decoder();
  decoder(const decoder&) = delete;
  decoder& operator=(const decoder&) = delete;
  ~decoder();

  /// Throws unless all of `code` is instructions.
  [[nodiscard]] std::vector<instruction> decode(std::span<const std::uint8_t> code,
                                                std::uint32_t address) const;
  /// The first instruction, in assembly language.
  [[nodiscard]] std::string text(std::span<const std::uint8_t> code, std::uint32_t address) const;

 private:
  std::size_t handle_ = 0;
};

}  // namespace m4
