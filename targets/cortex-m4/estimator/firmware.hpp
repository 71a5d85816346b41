// What is programmed into the emulated chip: an ELF file, and any files loaded beside it.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace m4 {

using blob = std::vector<std::uint8_t>;

struct segment {
  std::uint32_t address = 0;
  blob contents;
};

struct symbol {
  std::string name;
  std::uint32_t address = 0;  ///< Without the Thumb bit.
  std::uint32_t size = 0;
};

/// Here and in the rest of the estimator, bad input throws std::runtime_error.
struct firmware {
  std::uint32_t vector_table = 0;
  std::vector<segment> segments;  ///< Later ones overwrite earlier ones.
  std::vector<symbol> symbols;

  /// A number, the name of a symbol, or a sum of those.
  [[nodiscard]] std::uint32_t address_of(const std::string& text) const;
  /// As in "0x08000124 in main+0x10".
  [[nodiscard]] std::string describe(std::uint32_t address) const;
  /// Adds the segment that "FILE@ADDRESS" names.
  void load(const std::string& request);
};

/// The vector table is taken to start the lowest segment.
firmware parse_elf(std::span<const std::uint8_t> file);

blob read_file(const std::string& path);
void write_file(const std::string& path, const blob& contents);
std::string hex(std::uint32_t value, int digits = 8);

}  // namespace m4
