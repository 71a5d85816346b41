// One long stream of SHA-512 or SHAKE, on what every CPU with AVX2 has: rotations and and-not that
// keep their operands.
#pragma once

#include "hbs/base/bytes.hpp"
#include "hbs/hash/arch/cpu.hpp"
#include "hbs/hash/arch/vector.hpp"
#include "hbs/hash/keccak_rounds.hpp"
#include "hbs/hash/sha2_rounds.hpp"

namespace hbs::inline HBS_ISA::detail {

/// The message schedules of four SHA-512 blocks. They do not depend on the state, so they are made
/// in lanes, each with its round constant added.
struct sha512_schedules {
  using lanes = vector<std::uint64_t, 4>;
  std::array<lanes, 80> w;
  std::array<lanes, 80> with_k;

  HBS_INLINE void load(const std::uint8_t* in) {
    for (std::size_t t = 0; t < 16; ++t) {
      const auto of = [&](std::size_t block) HBS_INLINE_LAMBDA {
        return load_be<std::uint64_t>(in + 128 * block + 8 * t);
      };
      w[t].v = decltype(w[t].v){of(0), of(1), of(2), of(3)};
      with_k[t] = w[t] + sha512_spec::k[t];
    }
  }

  HBS_INLINE void extend(std::size_t t) {
    w[t] = w[t - 16] + sha2_sigma<sha512_spec::sigma0>(w[t - 15]) + w[t - 7] +
           sha2_sigma<sha512_spec::sigma1>(w[t - 2]);
    with_k[t] = w[t] + sha512_spec::k[t];
  }
};

/// sha2_round, with its sums in an order that compilers do not keep. Maj needs b ^ c, which is the
/// a ^ b of the round before.
HBS_INLINE void sha512_round(std::array<std::uint64_t, 8>& v, std::size_t i, std::uint64_t& b_xor_c,
                             const std::uint64_t& w_plus_k) {
  std::uint64_t x;
  std::uint64_t y;
  std::uint64_t z;
  // clang-format off
  __asm__(
      "add %[wk], %[h]\n"
      "rorx $14, %[e], %[x];  rorx $18, %[e], %[y];  andn %[g], %[e], %[z];  add %[z], %[h]\n"
      "mov %[f], %[z];  and %[e], %[z];  xor %[y], %[x];  rorx $41, %[e], %[y]\n"
      "add %[z], %[h];  xor %[y], %[x];  add %[x], %[h];  add %[h], %[d]\n"
      "rorx $28, %[a], %[x];  rorx $34, %[a], %[y];  mov %[a], %[z];  xor %[b], %[z]\n"
      "xor %[y], %[x];  and %[z], %[bc];  rorx $39, %[a], %[y];  xor %[b], %[bc]\n"
      "xor %[y], %[x];  add %[bc], %[h];  add %[x], %[h]"
      : [d] "+&r"(v[(3 - i) % 8]), [h] "+&r"(v[(7 - i) % 8]), [bc] "+&r"(b_xor_c),
        [x] "=&r"(x), [y] "=&r"(y), [z] "=&r"(z)
      : [a] "r"(v[(0 - i) % 8]), [b] "r"(v[(1 - i) % 8]), [e] "r"(v[(4 - i) % 8]),
        [f] "r"(v[(5 - i) % 8]), [g] "r"(v[(6 - i) % 8]), [wk] "m"(w_plus_k)
      : "cc");
  // clang-format on
  b_xor_c = z;
}

/// Groups of four blocks. The vector units make the next group's schedules during the rounds.
HBS_AVX2 HBS_NOINLINE inline void avx2_sha512_groups(std::array<std::uint64_t, 8>& state,
                                                     const std::uint8_t* in, std::size_t groups) {
  std::array<sha512_schedules, 2> both;
  both[groups % 2].load(in);
  for (std::size_t t = 16; t < 80; ++t) both[groups % 2].extend(t);
  for (; groups > 0; --groups) {
    const sha512_schedules& now = both[groups % 2];
    sha512_schedules& next = both[1 - groups % 2];
    if (groups > 1) in += 4 * 128;
    next.load(in);
    for (std::size_t block = 0; block < 4; ++block) {
      std::array<std::uint64_t, 8> v = state;
      std::uint64_t b_xor_c = v[1] ^ v[2];
      const auto* const words = reinterpret_cast<const std::uint64_t*>(now.with_k.data()) + block;
      for (std::size_t step = 0; step < 10; ++step) {
        repeat<8>([&](std::size_t i) HBS_INLINE_LAMBDA {
          sha512_round(v, i, b_xor_c, words[4 * (8 * step + i)]);
          if (i % 4 == 0 && step < 8) next.extend(16 + 16 * block + 2 * step + i / 4);
        });
      }
      repeat<8>([&](std::size_t i) HBS_INLINE_LAMBDA { state[i] += v[i]; });
    }
  }
}

template <class Lane>
HBS_AVX2 HBS_NOINLINE void avx2_keccak(std::array<Lane, 25>& state) {
  keccak_p<24, true>(state);
}

}  // namespace hbs::inline HBS_ISA::detail
