// The first rounds of a SHA-256 block, which its first words settle for every lane.
#pragma once

#include "hbs/hash/sha2_rounds.hpp"

namespace hbs::inline HBS_ISA::detail {

template <std::size_t Rounds>
struct sha256_head {
  static constexpr std::size_t rounds = Rounds;
  using words = std::array<std::uint32_t, 8>;

  sha256_head() = default;
  constexpr explicit sha256_head(const bytes<4 * Rounds>& text,
                                 const words& before = sha256_spec::initial)
      : start(before), v(before) {
    repeat<Rounds>([&](std::size_t i) HBS_INLINE_LAMBDA {
      w[i] = share[i] = load_be<std::uint32_t>(&text[4 * i]);
      sha2_round<sha256_spec>(v, i, w[i] + sha256_spec::k[i]);
      if (i > 0) share[i - 1] += sha2_sigma<sha256_spec::sigma0>(w[i]);
    });
  }

  /// Takes each lane's message schedule as far as these rounds would have.
  template <class V>
  HBS_INLINE void advance(std::array<V, 16>& block) const {
    repeat<Rounds>([&](std::size_t i) HBS_INLINE_LAMBDA {
      block[i] =
          block[(i + 9) % 16] + share[i] + sha2_sigma<sha256_spec::sigma1>(block[(i + 14) % 16]);
      if (i + 1 == Rounds) block[i] = block[i] + sha2_sigma<sha256_spec::sigma0>(block[Rounds]);
    });
  }

  words start{};  ///< The chaining value before the block.
  words v{};      ///< In sha2_round's order: after four rounds, e comes first.
  std::array<std::uint32_t, Rounds> w{};
  std::array<std::uint32_t, Rounds> share{};  ///< Of W16 and on, the terms that these words give.
};

}  // namespace hbs::inline HBS_ISA::detail
