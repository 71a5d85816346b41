// The lane kernels that each hash has on AArch64, most preferred first.
#pragma once

#include "hbs/hash/arch/arm64/sha2.hpp"
#include "hbs/hash/arch/keccak_lanes.hpp"
#include "hbs/hash/arch/sha2_lanes.hpp"
#include "hbs/hash/hasher.hpp"

namespace hbs::inline HBS_ISA::detail {

// These two compile the argument of `enter` for an instruction set, with no -m flag.

/// Part of the baseline, so it needs no target. Out of line, each kernel is compiled only once.
struct neon {
  static constexpr cpu_features needs = cpu_neon;
  template <class Body>
  HBS_NOINLINE static void enter(const Body& body) {
    body();
  }
};

struct arm_sha2 {
  static constexpr cpu_features needs = cpu_arm_sha2;
  template <class Body>
  HBS_ARM_SHA2 HBS_NOINLINE static void enter(const Body& body) {
    body();
  }
};

template <class Spec>
struct sha2_lanes;

// The fewest jobs are not measured: a kernel is used when more than half of its lanes have work.
template <>
struct sha2_lanes<sha256_spec> {
  using arm_sha2_four = sha2_kernel<sha256_spec, arm_sha2, quad, 3, arm_sha2_rounds>;
  using neon_single = sha2_kernel<sha256_spec, neon, quad, 3, resumable_rounds<neon>>;
  using choice = lane_choice<vector_lanes<arm_sha2_four>, vector_lanes<neon_single>>;
};

template <>
struct sha2_lanes<sha512_spec> {
  using neon_single = sha2_kernel<sha512_spec, neon, vector<std::uint64_t, 2>, 2>;
  using choice = lane_choice<vector_lanes<neon_single>>;
};

template <std::size_t Rate>
struct shake_lanes {
  using neon_single = shake_kernel<Rate, neon, 2>;
  using choice = lane_choice<vector_lanes<neon_single>>;
};

}  // namespace hbs::inline HBS_ISA::detail
