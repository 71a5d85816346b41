// Entry points that compile their argument for an x86 instruction set, with no -m flag.
#pragma once

#include "hbs/hash/arch/cpu.hpp"

namespace hbs::detail::inline HBS_ISA {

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

struct sha_ni {
  static constexpr cpu_features needs = cpu_sha_ni;
  template <class Body>
  HBS_SHA_NI HBS_NOINLINE static void enter(const Body& body) {
    body();
  }
};

}  // namespace hbs::detail::inline HBS_ISA
