// Entry points that compile their argument for an AArch64 instruction set, with no -m flag.
#pragma once

#include "hbs/hash/arch/cpu.hpp"

namespace hbs::inline HBS_ISA::detail {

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

}  // namespace hbs::inline HBS_ISA::detail
