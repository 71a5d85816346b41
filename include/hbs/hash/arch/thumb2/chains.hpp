// The Thumb-2 kernels as cores of SHA-256, with whole chains for the fast profile.
#pragma once

#include "hbs/base/bytes.hpp"
#include "hbs/hash/arch/thumb2/sha256.hpp"
#include "hbs/hash/policy.hpp"

namespace hbs::inline HBS_ISA::detail::thumb2 {

/// The working variables after the first rounds of a block.
template <std::size_t Rounds>
HBS_INLINE constexpr sha256_state first_rounds(sha256_state v, const sha256_block& block) {
  repeat<Rounds>([&](std::size_t i) HBS_INLINE_LAMBDA {
    sha2_round<sha256_spec>(v, i, block[i] + sha256_spec::k[i]);
  });
  return v;
}

/// For compress_constant: the block of padding that ends an input of 60 bytes.
inline constexpr auto padding_after_60 = [] {
  std::array<std::uint32_t, 64> w{};
  w[15] = 8 * 60;
  for (std::size_t t = 16; t < 64; ++t) {
    w[t] = w[t - 16] + sha2_sigma<sha256_spec::sigma0>(w[t - 15]) + w[t - 7] +
           sha2_sigma<sha256_spec::sigma1>(w[t - 2]);
  }
  for (std::size_t t = 0; t < 64; ++t) w[t] += sha256_spec::k[t];
  return w;
}();

inline constexpr std::uint32_t first_padding = 0x80000000;

template <std::size_t Words>
HBS_INLINE void load_words(std::uint32_t* out, const std::uint8_t* in) {
  for (std::size_t i = 0; i < Words; ++i) out[i] = load_be<std::uint32_t>(in + 4 * i);
}

template <std::size_t Words>
HBS_INLINE void store_words(std::uint8_t* out, const std::uint32_t* in) {
  for (std::size_t i = 0; i < Words; ++i) store_be(out + 4 * i, in[i]);
}

/// The six words of ADRS that stay the same along a chain.
HBS_INLINE void put_address(std::uint32_t* out, const xmss_chain_job& job) {
  out[0] = job.layer;
  out[1] = static_cast<std::uint32_t>(job.tree >> 32U);
  out[2] = static_cast<std::uint32_t>(job.tree);
  out[3] = 0;
  out[4] = job.leaf;
  out[5] = job.chain;
}

/// Words of a block that a kernel takes for zero are never read, so `f` lends them out.
HBS_NOINLINE inline void xmss_chain_32(const sha256_state& prf, const xmss_chain_job& job,
                                       bytes<32>& value) {
  static constexpr sha256_state after_zeros = first_rounds<8>(sha256_spec::initial, {});
  sha256_block address;
  put_address(address.data(), job);
  address[8] = first_padding;
  address[15] = 8 * 96;
  const sha256_state after_address = first_rounds<6>(prf, address);
  sha256_block f;
  sha256_state x;
  load_words<8>(x.data(), value.data());
  for (address[6] = job.from; address[6] < job.to; ++address[6]) {
    address[7] = 0;
    compress_half_from_6(address.data(), after_address, &f[8], constants, prf);
    address[7] = 1;
    compress_half_from_6(address.data(), after_address, f.data(), constants, prf);
    repeat<8>([&](std::size_t i) HBS_INLINE_LAMBDA { f[i] ^= x[i]; });
    compress_after_zeros(f.data(), after_zeros, x.data(), constants, constants.initial);
    f[8] = first_padding;
    f[15] = 8 * 96;
    compress_half(f.data(), x, x.data(), constants, x);
  }
  store_words<8>(value.data(), x.data());
}

HBS_NOINLINE inline void xmss_chain_24(const xmss_chain_job& job, bytes<24>& value) {
  static constexpr sha256_state after_zero = first_rounds<1>(sha256_spec::initial, {});
  sha256_block prf;
  prf[0] = 3;
  load_words<6>(&prf[1], job.pub_seed.data());
  put_address(&prf[7], job);
  prf[15] = first_padding;
  const sha256_state after_address = first_rounds<13>(constants.initial, prf);
  sha256_block f;
  f[13] = first_padding;
  f[15] = 8 * 52;
  sha256_state x;
  load_words<6>(x.data(), value.data());
  for (prf[13] = job.from; prf[13] < job.to; ++prf[13]) {
    for (prf[14] = 0; prf[14] < 2; ++prf[14]) {
      sha256_state out;
      compress_from_13(prf.data(), after_address, out.data(), constants, constants.initial);
      compress_constant(out, padding_after_60);
      repeat<6>([&](std::size_t i) HBS_INLINE_LAMBDA {
        prf[14] == 0 ? f[1 + i] = out[i] : f[7 + i] = out[i] ^ x[i];
      });
    }
    compress_after_zero(f.data(), after_zero, x.data(), constants, constants.initial);
  }
  store_words<6>(value.data(), x.data());
}

template <bool Fast>
struct sha256_core {
  static constexpr const sha256_state& initial = constants.initial;

  HBS_INLINE static void blocks(sha256_state& state, const std::uint8_t* in, std::size_t count) {
    for (; count > 0; --count, in += 64)
      Fast ? compress_fast(in, state) : compress_small(in, state);
  }

  template <std::size_t N>
    requires(Fast && (N == 32 || N == 24))
  HBS_INLINE static bool lms_chain(const lms_chain_job& job, bytes<N>& value) {
    const std::uint32_t steps = job.chain << 16U | job.from << 8U | (job.to - 1);
    (N == 32 ? lms_chain_32 : lms_chain_24)(value.data(), job.id.data(), job.leaf, constants,
                                            steps);
    return true;
  }

  HBS_INLINE static bool xmss_chain(const xmss_chain_job& job, bytes<24>& value)
    requires Fast
  {
    xmss_chain_24(job, value);
    return true;
  }

  /// With the PRF's midstate, which only the library's own contexts can take.
  template <class Saved>
  HBS_INLINE static bool xmss_chain(const xmss_chain_job& job, bytes<32>& value, const Saved& prf)
    requires Fast
  {
    xmss_chain_32(prf.state, job, value);
    return true;
  }
};

}  // namespace hbs::inline HBS_ISA::detail::thumb2
