// The SHA-256 and SHA-512 compression functions (FIPS 180-4), over words or vectors of words.
#pragma once

#include "hbs/base/bytes.hpp"

namespace hbs::inline HBS_ISA::detail {

// Sections 4.2.3 and 5.3.5. SHA-256's constants are the high halves of these.
inline constexpr std::array<std::uint64_t, 80> sha2_round_constants{
    0x428a2f98d728ae22, 0x7137449123ef65cd, 0xb5c0fbcfec4d3b2f, 0xe9b5dba58189dbbc,
    0x3956c25bf348b538, 0x59f111f1b605d019, 0x923f82a4af194f9b, 0xab1c5ed5da6d8118,
    0xd807aa98a3030242, 0x12835b0145706fbe, 0x243185be4ee4b28c, 0x550c7dc3d5ffb4e2,
    0x72be5d74f27b896f, 0x80deb1fe3b1696b1, 0x9bdc06a725c71235, 0xc19bf174cf692694,
    0xe49b69c19ef14ad2, 0xefbe4786384f25e3, 0x0fc19dc68b8cd5b5, 0x240ca1cc77ac9c65,
    0x2de92c6f592b0275, 0x4a7484aa6ea6e483, 0x5cb0a9dcbd41fbd4, 0x76f988da831153b5,
    0x983e5152ee66dfab, 0xa831c66d2db43210, 0xb00327c898fb213f, 0xbf597fc7beef0ee4,
    0xc6e00bf33da88fc2, 0xd5a79147930aa725, 0x06ca6351e003826f, 0x142929670a0e6e70,
    0x27b70a8546d22ffc, 0x2e1b21385c26c926, 0x4d2c6dfc5ac42aed, 0x53380d139d95b3df,
    0x650a73548baf63de, 0x766a0abb3c77b2a8, 0x81c2c92e47edaee6, 0x92722c851482353b,
    0xa2bfe8a14cf10364, 0xa81a664bbc423001, 0xc24b8b70d0f89791, 0xc76c51a30654be30,
    0xd192e819d6ef5218, 0xd69906245565a910, 0xf40e35855771202a, 0x106aa07032bbd1b8,
    0x19a4c116b8d2d0c8, 0x1e376c085141ab53, 0x2748774cdf8eeb99, 0x34b0bcb5e19b48a8,
    0x391c0cb3c5c95a63, 0x4ed8aa4ae3418acb, 0x5b9cca4f7763e373, 0x682e6ff3d6b2b8a3,
    0x748f82ee5defb2fc, 0x78a5636f43172f60, 0x84c87814a1f0ab72, 0x8cc702081a6439ec,
    0x90befffa23631e28, 0xa4506cebde82bde9, 0xbef9a3f7b2c67915, 0xc67178f2e372532b,
    0xca273eceea26619c, 0xd186b8c721c0c207, 0xeada7dd6cde0eb1e, 0xf57d4f7fee6ed178,
    0x06f067aa72176fba, 0x0a637dc5a2c898a6, 0x113f9804bef90dae, 0x1b710b35131c471b,
    0x28db77f523047d84, 0x32caab7b40c72493, 0x3c9ebe0a15c9bebc, 0x431d67c49c100d4c,
    0x4cc5d4becb3e42b6, 0x597f299cfc657e2a, 0x5fcb6fab3ad6faec, 0x6c44198c4a475817};
inline constexpr std::array<std::uint64_t, 8> sha2_initial_value{
    0x6a09e667f3bcc908, 0xbb67ae8584caa73b, 0x3c6ef372fe94f82b, 0xa54ff53a5f1d36f1,
    0x510e527fade682d1, 0x9b05688c2b3e6c1f, 0x1f83d9abfb41bd6b, 0x5be0cd19137e2179};

template <std::size_t Count, std::size_t Available>
constexpr std::array<std::uint32_t, Count> high_halves(
    const std::array<std::uint64_t, Available>& words) {
  std::array<std::uint32_t, Count> out{};
  for (std::size_t i = 0; i < Count; ++i) out[i] = static_cast<std::uint32_t>(words[i] >> 32U);
  return out;
}

using sha2_shifts = std::array<unsigned, 3>;

struct sha256_spec {
  using word = std::uint32_t;
  static constexpr auto k = high_halves<64>(sha2_round_constants);
  static constexpr auto initial = high_halves<8>(sha2_initial_value);
  static constexpr sha2_shifts sum0{2, 13, 22}, sum1{6, 11, 25};
  static constexpr sha2_shifts sigma0{7, 18, 3}, sigma1{17, 19, 10};
};

struct sha512_spec {
  using word = std::uint64_t;
  static constexpr auto k = sha2_round_constants;
  static constexpr auto initial = sha2_initial_value;
  static constexpr sha2_shifts sum0{28, 34, 39}, sum1{14, 18, 41};
  static constexpr sha2_shifts sigma0{1, 8, 7}, sigma1{19, 61, 6};
};

template <sha2_shifts By, class V>
HBS_INLINE constexpr V sha2_sum(const V& x) {
  return rotate_right(x, By[0]) ^ rotate_right(x, By[1]) ^ rotate_right(x, By[2]);
}

template <sha2_shifts By, class V>
HBS_INLINE constexpr V sha2_sigma(const V& x) {
  return rotate_right(x, By[0]) ^ rotate_right(x, By[1]) ^ (x >> By[2]);
}

/// Round `i` of sixteen. The working variables stay in place, and their names move.
template <class Spec, class V>
HBS_INLINE constexpr void sha2_round(std::array<V, 8>& v, std::size_t i, const V& w_plus_k) {
  const auto at = [&](std::size_t name) HBS_INLINE_LAMBDA -> V& { return v[(name - i) % 8]; };
  // NOLINTNEXTLINE(readability-isolate-declaration)
  const V &a = at(0), &b = at(1), &c = at(2), &e = at(4), &f = at(5), &g = at(6);
  const V t1 = at(7) + w_plus_k + (g ^ (e & (f ^ g))) + sha2_sum<Spec::sum1>(e);
  at(3) = at(3) + t1;
  // In Maj, this round's a ^ b is the next one's b ^ c.
  at(7) = t1 + (sha2_sum<Spec::sum0>(a) + (b ^ ((a ^ b) & (b ^ c))));
}

/// Sections 6.2.2 and 6.4.2. `w` holds the block, and is used up as the message schedule.
template <class Spec, bool Unrolled, class V>
HBS_INLINE void sha2_compress(std::array<V, 8>& state, std::array<V, 16>& w) {
  std::array<V, 8> v;
  repeat<8, Unrolled>([&](std::size_t i) HBS_INLINE_LAMBDA { v[i] = state[i]; });
  for (std::size_t t = 0; t < Spec::k.size(); t += 16) {
    repeat<16, Unrolled>([&](std::size_t i) HBS_INLINE_LAMBDA {
      sha2_round<Spec>(v, i, w[i] + Spec::k[t + i]);
      if (t + 16 == Spec::k.size()) return;
      w[i] = w[i] + sha2_sigma<Spec::sigma0>(w[(i + 1) % 16]) + w[(i + 9) % 16] +
             sha2_sigma<Spec::sigma1>(w[(i + 14) % 16]);
    });
  }
  repeat<8, Unrolled>([&](std::size_t i) HBS_INLINE_LAMBDA { state[i] = state[i] + v[i]; });
}

/// The base of a SHA-2 kernel for word_writer: FIPS 180-4 section 5.1.
template <class Kernel>
struct sha2_padding {  // NOLINT(bugprone-crtp-constructor-accessibility): it is never made
  static constexpr bool big_endian = true;
  static constexpr unsigned block_words = 16;
  static constexpr std::uint8_t first_padding = 0x80;

  template <class State, class Vector>
  HBS_INLINE static void finish(State& s, unsigned at, const Vector& last, std::uint64_t length) {
    using word = typename Vector::word;
    const auto clear_from = [&](unsigned first) HBS_INLINE_LAMBDA {
      repeat<16>([&](std::size_t i) HBS_INLINE_LAMBDA {
        if (i >= first) Kernel::put(s, i, Vector::all(0));
      });
    };
    Kernel::put(s, at, last);
    clear_from(at + 1);
    if (at >= 14) {
      Kernel::compress(s);
      clear_from(0);
    }
    Kernel::put(s, 14, Vector::all(static_cast<word>(length >> (8 * sizeof(word) - 3))));
    Kernel::put(s, 15, Vector::all(static_cast<word>(8 * length)));
    Kernel::compress(s);
  }
};

}  // namespace hbs::inline HBS_ISA::detail
