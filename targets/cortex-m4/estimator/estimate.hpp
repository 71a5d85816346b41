// Runs firmware to its end, and estimates the cycles that a Cortex-M4 would take.
#pragma once

#include <cstdint>
#include <iosfwd>
#include <optional>

#include "firmware.hpp"
#include "machine.hpp"

namespace m4 {

struct estimate {
  ending end;
  std::uint32_t last_block = 0;  ///< Its address.
  std::uint64_t instructions = 0;
  std::uint64_t cycles = 0;  ///< With the stalls.
  std::uint64_t flash_stalls = 0;
  std::uint32_t stack = 0;  ///< In bytes, below the SP of reset and on any process stack.
};

/// A device among the registers from 0xE0000000. Each access is told the cycles so far, and adds
/// those that it takes. The cycles include the whole basic block that makes the access.
struct peripheral {
  peripheral(std::uint32_t at, std::uint32_t bytes) : address(at), size(bytes) {}
  virtual ~peripheral() = default;
  virtual std::uint32_t read(std::uint32_t offset, std::uint64_t& cycles) = 0;
  virtual void write(std::uint32_t offset, std::uint32_t value, std::uint64_t& cycles) = 0;

  std::uint32_t address;
  std::uint32_t size;
};

estimate run_and_estimate(const firmware& program, std::uint32_t wait_states, std::ostream& console,
                          peripheral* device = nullptr);

/// The same, and then fills `kept` with what the memory holds. With `torn_bits`, the power fails as
/// machine::cut_power_in_next_write says.
estimate run_and_keep(const firmware& program, std::uint32_t wait_states, std::ostream& console,
                      std::optional<std::uint32_t> torn_bits, segment& kept);

}  // namespace m4
