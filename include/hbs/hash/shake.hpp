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
#elif defined(HBS_THUMB2_KERNELS)
#include "hbs/hash/arch/thumb2_keccak.hpp"
#endif

namespace hbs {
namespace detail {

/// A core may keep lanes in a form of its own, if that commutes with exclusive or.
template <class Profile>
struct keccak_core {
  HBS_INLINE static std::uint64_t encode(std::size_t /*lane*/, std::uint64_t value) {
    return value;
  }
  HBS_INLINE static std::uint64_t decode(std::size_t /*lane*/, std::uint64_t kept) { return kept; }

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
#elif defined(HBS_THUMB2_KERNELS)
template <std::size_t Rate, class Profile>
  requires(Profile::fast)
struct best_keccak_core<Rate, Profile> : thumb2::keccak_core {};
#endif

/// The sponge of section 4, with SHAKE's padding.
template <std::size_t Rate, class Core>
class shake_context : public Core {
 public:
  HBS_NOINLINE void update(byte_view in) {
    while (!in.empty()) {
      // A word at a time wherever it can, even out of step with the lanes: LMS always is.
      const std::size_t size = in.size() >= 8 ? 8 : 1;
      const std::uint64_t word = size == 8 ? load_le<std::uint64_t>(in.data()) : in[0];
      in = in.subspan(size);
      const std::size_t held = used_ % 8;
      pending_ |= word << 8 * held;
      used_ += size;
      if (held + size < 8) continue;
      add(used_ / 8 - 1, pending_);
      pending_ = size == 8 && held != 0 ? word >> (64 - 8 * held) : 0;
      if (used_ >= Rate) {
        Core::permute(state_);
        used_ -= Rate;
      }
    }
  }

  HBS_NOINLINE void finish(byte_span out) {
    add(used_ / 8, pending_ | std::uint64_t{0x1F} << 8 * (used_ % 8));
    add(Rate / 8 - 1, std::uint64_t{0x80} << 56U);
    for (std::size_t lane = 0; !out.empty(); lane = lane + 1 == Rate / 8 ? 0 : lane + 1) {
      if (lane == 0) Core::permute(state_);
      bytes<8> squeezed;
      store_le(squeezed.data(), Core::decode(lane, state_[lane]));
      out.size() >= 8 ? copy(squeezed, out) : copy(byte_view(squeezed).first(out.size()), out);
      out = out.subspan(lesser<std::size_t>(out.size(), 8));
    }
  }

 private:
  HBS_INLINE void add(std::size_t lane, std::uint64_t word) {
    state_[lane] ^= Core::encode(lane, word);
  }

  std::array<std::uint64_t, 25> state_{};
  std::uint64_t pending_ = 0;  ///< The bytes that do not yet fill a lane.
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
