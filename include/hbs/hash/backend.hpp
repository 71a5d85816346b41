// Seeing and forcing the kernels that the fast profile runs.
#pragma once

#include <array>
#include <cstdint>

#include "hbs/hash/arch/cpu.hpp"

namespace hbs::inline HBS_ISA {

/// A family of kernels. A hash that has none in the family runs portable code.
enum class backend : std::uint8_t {
  automatic,  ///< The fastest that the CPU has, for each hash.
  portable,
  avx2,
  sha_ni,
  avx512,  ///< With SHA-NI and AVX2, where the CPU has them, for what does not fill the lanes.
  neon,
  arm_sha2,  ///< With NEON for the hashes other than SHA-256.
};

/// Every backend but `automatic`; those of one architecture from least to most preferred.
inline constexpr std::array backends{backend::portable, backend::avx2, backend::sha_ni,
                                     backend::avx512,   backend::neon, backend::arm_sha2};

constexpr const char* to_string(backend value) {
  switch (value) {
    case backend::automatic: return "automatic";
    case backend::portable: return "portable";
    case backend::avx2: return "avx2";
    case backend::sha_ni: return "sha_ni";
    case backend::avx512: return "avx512";
    case backend::neon: return "neon";
    case backend::arm_sha2: return "arm_sha2";
  }
  return "not a backend";
}

namespace detail {

constexpr cpu_features needs(backend value) {
  switch (value) {
    case backend::avx2: return cpu_avx2;
    case backend::sha_ni: return cpu_sha_ni;
    case backend::avx512: return cpu_avx512;
    case backend::neon: return cpu_neon;
    case backend::arm_sha2: return cpu_arm_sha2;
    default: return 0;
  }
}

}  // namespace detail

/// Whether this build has the backend and this CPU can run it.
[[nodiscard]] inline bool available(backend value) {
  return (detail::needs(value) & ~detail::detect_features()) == 0;
}

/// Makes the whole process use one backend, for tests and benchmarks. All give the same bytes.
/// Returns false, and changes nothing, if it is not available.
[[nodiscard]] inline bool use_backend(backend value) {
  if (!available(value)) return false;
  detail::cpu_features allowed = detail::needs(value);
  if (value == backend::avx512) allowed |= detail::cpu_sha_ni | detail::cpu_avx2;
  if (value == backend::arm_sha2) allowed |= detail::cpu_neon;
  if (value == backend::automatic) allowed = ~0U;
  const detail::cpu_features forced = value == backend::avx512 ? detail::cpu_avx512_leads : 0;
  detail::enable_features((allowed & detail::detect_features()) | forced);
  return true;
}

/// The most preferred backend in use.
[[nodiscard]] inline backend active_backend() {
  backend best = backend::portable;
  for (const backend candidate : backends) {
    if ((detail::needs(candidate) & detail::enabled_features()) != 0) best = candidate;
  }
  return best;
}
}  // namespace hbs::inline HBS_ISA
