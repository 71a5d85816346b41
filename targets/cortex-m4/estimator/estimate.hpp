// Runs firmware to its end, and estimates the cycles that a Cortex-M4 would take.
#pragma once

#include <cstdint>
#include <iosfwd>

#include "firmware.hpp"
#include "machine.hpp"

namespace m4 {

struct estimate {
  ending end;
  std::uint32_t last_block = 0;  ///< Its address.
  std::uint64_t instructions = 0;
  std::uint64_t cycles = 0;  ///< With the stalls.
  std::uint64_t flash_stalls = 0;
  std::uint32_t stack = 0;  ///< In bytes, below the SP of reset.
};

estimate run_and_estimate(const firmware& program, std::uint32_t wait_states,
                          std::ostream& console);

}  // namespace m4
