// Seeing and forcing the kernels that the fast profile runs.
#pragma once

#include <array>
#include <cstdint>

#include "hbs/hash/arch/cpu.hpp"

namespace hbs::inline HBS_ISA {

/// A family of hash kernels, which are routines for one kind of CPU. A hash that has no kernel in
/// the family runs portable code.
enum class backend : std::uint8_t {
  automatic,  ///< The fastest that the CPU has, for each hash. This is the default.
  portable,   ///< Plain C++, which runs on any CPU.
  avx2,       ///< AVX2, on x86-64.
  sha_ni,     ///< The SHA-256 instructions of x86-64.
  avx512,     ///< AVX-512. Work that does not fill its lanes goes to SHA-NI or AVX2, if present.
  neon,       ///< NEON, on AArch64.
  arm_sha2,   ///< The SHA-256 instructions of AArch64, with NEON for the other hashes.
};

/// Every backend but `automatic`. Those of one architecture go from least to most preferred.
inline constexpr std::array backends{backend::portable, backend::avx2, backend::sha_ni,
                                     backend::avx512,   backend::neon, backend::arm_sha2};

/// Returns the name of a backend, such as "avx2".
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

/// Returns whether this build has the backend and this CPU can run it.
[[nodiscard]] inline bool available(backend value) {
  return (detail::needs(value) & ~detail::detect_features()) == 0;
}

/// Makes the whole process use one backend, for tests and benchmarks. All backends give the same
/// bytes. It returns false, and changes nothing, if the backend is not available.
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

/// Returns the backend on which SHA-256 runs. Other hashes may run on another.
[[nodiscard]] inline backend active_backend() {
  backend best = backend::portable;
  detail::cpu_features in_use = detail::enabled_features();
  if ((in_use & detail::cpu_avx512_leads) == 0) in_use &= ~detail::cpu_avx512;
  for (const backend candidate : backends) {
    if ((detail::needs(candidate) & in_use) != 0) best = candidate;
  }
  return best;
}
}  // namespace hbs::inline HBS_ISA
