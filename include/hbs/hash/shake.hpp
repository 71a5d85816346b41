// SHAKE128 and SHAKE256 (FIPS 202).
#pragma once

#include "hbs/base/bytes.hpp"
#include "hbs/hash/arch/cpu.hpp"
#include "hbs/hash/keccak_rounds.hpp"
#include "hbs/hash/policy.hpp"
#include "hbs/hash/sponge.hpp"

#if defined(HBS_X86_KERNELS)
#include "hbs/hash/arch/x86/lanes.hpp"
#elif defined(HBS_ARM64_KERNELS)
#include "hbs/hash/arch/arm64/lanes.hpp"
#elif defined(HBS_THUMB2_KERNELS)
#include "hbs/hash/arch/thumb2/keccak.hpp"
#endif

namespace hbs::inline HBS_ISA {
namespace detail {

template <class Profile>
struct keccak_core : plain_lanes<std::uint64_t> {
  static constexpr bool fast = Profile::fast;

  HBS_NOINLINE static void permute(std::array<std::uint64_t, 25>& state) {
    keccak_p<24, Profile::fast>(state);
  }
};

template <std::size_t Rate, class Profile>
struct best_keccak_core : keccak_core<Profile> {};

#if defined(HBS_X86_KERNELS) || defined(HBS_ARM64_KERNELS)
template <std::size_t Rate, class Profile>
  requires(Profile::fast)
struct best_keccak_core<Rate, Profile> : keccak_core<Profile> {
  using lanes = typename shake_lanes<Rate>::choice;

#if defined(HBS_X86_KERNELS)
  static void permute(std::array<std::uint64_t, 25>& state) {
    (enabled_features() & cpu_avx2) != 0 ? avx2_keccak(state)
                                         : keccak_core<Profile>::permute(state);
  }
#endif
};
#elif defined(HBS_THUMB2_KERNELS)
template <std::size_t Rate, class Profile>
  requires(Profile::fast)
struct best_keccak_core<Rate, Profile> : thumb2::keccak_core {};
#endif

template <std::size_t Rate, class Profile>
using shake_context =
    sponge<std::uint64_t, 25, Rate, shake_padding<Rate>, best_keccak_core<Rate, Profile>>;

}  // namespace detail

/// The built-in `hash_policy` for SHAKE128.
struct shake128 {
  static constexpr hash_id id = hash_id::shake128;  ///< The function that it computes.
  template <class Profile>
  using context = detail::shake_context<168, Profile>;
};

/// The built-in `hash_policy` for SHAKE256.
struct shake256 {
  static constexpr hash_id id = hash_id::shake256;  ///< The function that it computes.
  template <class Profile>
  using context = detail::shake_context<136, Profile>;
};

}  // namespace hbs::inline HBS_ISA
