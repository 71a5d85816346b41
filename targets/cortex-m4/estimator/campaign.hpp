// A fault campaign: runs firmware many times, and skips one executed instruction in each run.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "firmware.hpp"

namespace m4 {

struct address_range {
  std::uint32_t start = 0;
  std::uint32_t end = 0;
};

struct campaign_plan {
  /// No run may execute an address in [start, end), point VTOR at one, or change flash as the
  /// run with no skip does not.
  std::uint32_t forbidden_start = 0;
  std::uint32_t forbidden_end = 0;
  /// Of each address, this many executions are skipped from the start of the run, and as many
  /// from its end. Each SVC ends a run in this sense, and starts another.
  std::uint32_t edge = 2;
  /// A run counts as hung once it has executed this many more bytes of code than the run with no
  /// skip.
  std::uint64_t patience = 20'000'000;
  /// This many of the other executions are skipped too. The seed chooses them.
  std::uint32_t sample = 0;
  std::uint32_t seed = 1;
  /// The bytes that a forger may choose. They must not decide which way the firmware goes. Each
  /// skip that jumps to four of them is tried again for every even address of `targets`, with
  /// `fill` in all their other words.
  std::vector<address_range> forged = {};  // NOLINT(readability-redundant-member-init): optional
  address_range targets{};
  std::uint32_t fill = 0;
  /// What the registers and RAM hold at reset, as machine::leave_stale takes it.
  std::vector<std::uint32_t> stale = {};  // NOLINT(readability-redundant-member-init): optional
  /// Only instructions in here are skipped.
  address_range scope{0, 0xFFFFFFFF};
};

struct hole {
  std::uint32_t address = 0;
  std::uint64_t execution = 0;  ///< Of that address, from 1.
  std::string instruction;
  std::uint32_t aimed_at = 0;  ///< Zero unless the forgery was aimed.
};

struct campaign_result {
  std::uint64_t executed = 0;   ///< Instructions, in the run with no skip.
  std::uint64_t addresses = 0;  ///< Distinct ones among them.
  std::uint64_t baited = 0;     ///< Skips that jumped to an address from the forged bytes.
  std::uint64_t aimed = 0;      ///< The runs in which those were tried again.
  // The runs with a skip, by how they ended.
  std::uint64_t exited = 0;
  std::uint64_t faulted = 0;
  std::uint64_t hung = 0;
  std::vector<hole> contained;  ///< Jumps into the range that the MPU made fault.
  std::vector<hole> holes;

  [[nodiscard]] std::uint64_t tried() const {
    return exited + faulted + hung + contained.size() + holes.size();
  }
};

/// Throws unless the firmware, with no skip, exits without entering the forbidden range.
campaign_result run_campaign(const firmware& program, const campaign_plan& plan);

}  // namespace m4
