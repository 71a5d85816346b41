// Entry points that compile their argument for an x86 instruction set, with no -m flag.
#pragma once

#include "hbs/hash/arch/cpu.hpp"

#define HBS_EVERY_ZMM                                                                           \
  "xmm0", "xmm1", "xmm2", "xmm3", "xmm4", "xmm5", "xmm6", "xmm7", "xmm8", "xmm9", "xmm10",      \
      "xmm11", "xmm12", "xmm13", "xmm14", "xmm15", "xmm16", "xmm17", "xmm18", "xmm19", "xmm20", \
      "xmm21", "xmm22", "xmm23", "xmm24", "xmm25", "xmm26", "xmm27", "xmm28", "xmm29", "xmm30", \
      "xmm31"

namespace hbs::inline HBS_ISA::detail {

struct avx2 {
  static constexpr cpu_features needs = cpu_avx2;
  template <class Body>
  HBS_AVX2 HBS_NOINLINE static void enter(const Body& body) {
    body();
  }
};

struct avx512 {
  static constexpr cpu_features needs = cpu_avx512;
  template <class Body>
  HBS_AVX512 HBS_NOINLINE static void enter(const Body& body) {
    body();
  }
};

}  // namespace hbs::inline HBS_ISA::detail
