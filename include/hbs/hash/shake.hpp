// SHAKE128 and SHAKE256 (FIPS 202).
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "hbs/base/bytes.hpp"
#include "hbs/hash/arch/cpu.hpp"
#include "hbs/hash/keccak_rounds.hpp"
#include "hbs/hash/policy.hpp"

#if defined(HBS_X86_KERNELS)
#include "hbs/hash/arch/keccak_lanes.hpp"
#endif

namespace hbs {
namespace detail {

template <class Profile>
struct keccak_core {
  HBS_NOINLINE static void permute(std::array<std::uint64_t, 25>& state) {
    keccak_f1600<Profile::fast>(state);
  }
};

template <std::size_t Rate, class Profile>
struct best_keccak_core : keccak_core<Profile> {};

#if defined(HBS_X86_KERNELS)
template <std::size_t Rate, class Profile>
  requires(Profile::fast)
struct best_keccak_core<Rate, Profile> : keccak_core<Profile> {
  using lanes = typename shake_lanes<Rate>::choice;
};
#endif

/// The sponge of section 4, with SHAKE's padding.
template <std::size_t Rate, class Core>
class shake_context : public Core {
 public:
  HBS_NOINLINE void update(byte_view in) {
    std::size_t used = used_;
    while (!in.empty()) {
      // A word at a time wherever it can, even out of step with the lanes: LMS always is.
      if (in.size() >= 8 && used + 8 <= Rate) {
        const auto word = load_le<std::uint64_t>(in.data());
        const std::size_t shift = 8 * (used % 8);
        state_[used / 8] ^= word << shift;
        if (shift != 0) state_[used / 8 + 1] ^= word >> (64 - shift);
        used += 8;
        in = in.subspan(8);
      } else {
        add(used++, in[0]);
        in = in.subspan(1);
      }
      if (used == Rate) {
        Core::permute(state_);
        used = 0;
      }
    }
    used_ = used;
  }

  HBS_NOINLINE void finish(byte_span out) {
    add(used_, 0x1F);
    add(Rate - 1, 0x80);
    for (std::size_t i = 0; i < out.size();) {
      if (i % Rate == 0) Core::permute(state_);
      const std::uint64_t word = state_[i % Rate / 8];
      if (out.size() - i >= 8) {
        store_le(&out[i], word);
        i += 8;
      } else {
        out[i] = static_cast<std::uint8_t>(word >> 8 * (i % 8));
        ++i;
      }
    }
  }

 private:
  void add(std::size_t at, std::uint8_t byte) {
    state_[at / 8] ^= std::uint64_t{byte} << 8 * (at % 8);
  }

  std::array<std::uint64_t, 25> state_{};
  std::size_t used_ = 0;
};

}  // namespace detail

/// SHAKE128.
struct shake128 {
  static constexpr hash_id id = hash_id::shake128;
  template <class Profile>
  using context = detail::shake_context<168, detail::best_keccak_core<168, Profile>>;
};

/// SHAKE256.
struct shake256 {
  static constexpr hash_id id = hash_id::shake256;
  template <class Profile>
  using context = detail::shake_context<136, detail::best_keccak_core<136, Profile>>;
};

}  // namespace hbs
