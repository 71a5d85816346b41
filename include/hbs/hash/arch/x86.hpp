// Entry points that compile their argument for an x86 instruction set, with no -m flag, and what
// AVX-512 does better than compilers know.
#pragma once

#include <cstddef>

#include "hbs/hash/arch/cpu.hpp"
#include "hbs/hash/arch/vector.hpp"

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

template <class V>
concept zmm = sizeof(V::v) == 64;

// These two have a target, so they cannot be forced inline. They are inlined once their callers
// have been, into a kernel that has the same.

/// Each bit of `x` becomes the bit of `Table` that x, y and z number.
template <int Table, class V>
HBS_AVX512 inline void ternary(V& x, const V& y, const V& z) {
  __asm__("vpternlogd {%3, %2, %1, %0|%0, %1, %2, %3}"
          : "+v"(x.v)
          : "v"(y.v), "v"(z.v), "i"(Table));
}

template <class V>
HBS_AVX512 inline void hide(V& x) {
  __asm__("" : "+v"(x.v));
}

template <int Table, class V>
HBS_INLINE V ternary_of(const V& x, const V& y, const V& z) {
  V out{x.v};
  ternary<Table>(out, y, z);
  return out;
}

template <zmm V>
HBS_INLINE V parity(const V& x, const V& y, const V& z) {
  return ternary_of<0x96>(x, y, z);
}

template <zmm V>
HBS_INLINE V choose(const V& x, const V& y, const V& z) {
  return ternary_of<0xB8>(z, x, y);
}

template <zmm V>
HBS_INLINE V majority(const V& x, const V& y, const V& z) {
  return ternary_of<0xE8>(z, x, y);
}

template <zmm V>
HBS_INLINE V grouped(const V& sum) {
  V out{sum.v};
  hide(out);
  return out;
}

}  // namespace hbs::detail::inline HBS_ISA

template <class Word, std::size_t Lanes>
inline constexpr bool hbs::detail::is_latency_bound<hbs::detail::vector<Word, Lanes>> =
    sizeof(Word) * Lanes == 64;
