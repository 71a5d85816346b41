// What the CPU can run, detected once.
#pragma once

#include "hbs/base/attributes.hpp"

#if defined(HBS_X86_KERNELS)
#include <cpuid.h>
#endif

#if defined(HBS_X86_KERNELS) || defined(HBS_ARM64_KERNELS)
/// One for the whole process, whatever flags its files are built with.
namespace hbs::shared_detail {
inline constinit unsigned features_in_use = 0;
}  // namespace hbs::shared_detail
#endif

namespace hbs::inline HBS_ISA::detail {

using cpu_features = unsigned;
inline constexpr cpu_features cpu_avx2 = 1;
inline constexpr cpu_features cpu_sha_ni = 2;
inline constexpr cpu_features cpu_avx512 = 4;
inline constexpr cpu_features cpu_neon = 8;
inline constexpr cpu_features cpu_arm_sha2 = 16;
/// AVX-512 is the fastest way to hash SHA-256. It is not on a Zen 4, whose SHA-NI is faster.
inline constexpr cpu_features cpu_avx512_leads = 32;

#if defined(HBS_X86_KERNELS)

#define HBS_AVX2 [[gnu::target("avx2,bmi,bmi2")]]
// In clang 18 to 20, the 512-bit registers are a separate feature, and Zig turns it off.
#if defined(__clang__) && __clang_major__ >= 18 && __clang_major__ <= 20
#define HBS_AVX512 [[gnu::target("avx512f,evex512")]]
#else
#define HBS_AVX512 [[gnu::target("avx512f")]]
#endif
#define HBS_SHA_NI [[gnu::target("sha,sse4.1")]]

/// By CPUID itself, since the runtime of a toolchain for musl may lack __builtin_cpu_supports.
HBS_NOINLINE inline cpu_features detect_features() {
  unsigned model = 0;
  unsigned basic = 0;
  unsigned extended = 0;
  unsigned unused = 0;
  if (__get_cpuid(1, &model, &unused, &basic, &unused) == 0 ||
      __get_cpuid_count(7, 0, &unused, &extended, &unused, &unused) == 0) {
    return 0;
  }
  const auto has = [](unsigned bits, unsigned wanted) { return (bits & wanted) == wanted; };
  // The registers that the operating system saves: bits 1 and 2 for AVX, and 5 to 7 for AVX-512.
  unsigned saved = 0;
  if (has(basic, bit_OSXSAVE | bit_AVX))
    __asm__ __volatile__("xgetbv" : "=a"(saved), "=d"(unused) : "c"(0));
  cpu_features found = 0;
  if (has(saved, 0x06) && has(extended, bit_AVX2 | bit_BMI | bit_BMI2)) found |= cpu_avx2;
  if (has(saved, 0xE6) && has(extended, bit_AVX512F)) found |= cpu_avx512;
  if (has(basic, bit_SSE4_1) && has(extended, bit_SHA)) found |= cpu_sha_ni;
  const bool is_zen_3_or_4 = (model & 0x0FF00F00U) == 0x00A00F00U;  // Family 19h.
  if (has(found, cpu_avx512) && !(is_zen_3_or_4 && has(found, cpu_sha_ni)))
    found |= cpu_avx512_leads;
#if defined(_WIN32) && !defined(__clang__)
  // Here gcc aligns the stack to 16 bytes, and spills wider registers as if to more (bug 54412).
  found &= cpu_sha_ni;
#endif
  return found;
}

#elif defined(HBS_ARM64_KERNELS)

#if defined(__clang__)
#define HBS_ARM_SHA2 [[gnu::target("sha2")]]
#else
#define HBS_ARM_SHA2 [[gnu::target("+sha2")]]
#endif

#if defined(__linux__) && __STDC_HOSTED__
// Under a name of our own: <sys/auxv.h> would give every user the macros of <elf.h>, and C
// libraries disagree on whether the function is noexcept.
unsigned long auxiliary_value(unsigned long type) noexcept __asm__("getauxval");

HBS_NOINLINE inline cpu_features detect_features() {
  constexpr unsigned long at_hwcap = 16;
  constexpr unsigned long hwcap_sha2 = 1U << 6U;
  return cpu_neon | ((auxiliary_value(at_hwcap) & hwcap_sha2) != 0 ? cpu_arm_sha2 : 0);
}
#elif defined(__ARM_FEATURE_SHA2) || defined(__ARM_FEATURE_CRYPTO)
constexpr cpu_features detect_features() { return cpu_neon | cpu_arm_sha2; }
#else
constexpr cpu_features detect_features() { return cpu_neon; }
#endif

#endif

#if defined(HBS_X86_KERNELS) || defined(HBS_ARM64_KERNELS)

// Marks features_in_use as set, so that it needs no constructor and no guard.
inline constexpr cpu_features cpu_known = 1U << 31U;

HBS_INLINE void enable_features(cpu_features features) {
  __atomic_store_n(&shared_detail::features_in_use, features | cpu_known, __ATOMIC_RELAXED);
}

HBS_INLINE cpu_features enabled_features() {
  if (__atomic_load_n(&shared_detail::features_in_use, __ATOMIC_RELAXED) == 0)
    enable_features(detect_features());
  return __atomic_load_n(&shared_detail::features_in_use, __ATOMIC_RELAXED);
}

#else

constexpr cpu_features detect_features() { return 0; }
constexpr void enable_features(cpu_features /*features*/) {}
constexpr cpu_features enabled_features() { return 0; }

#endif

}  // namespace hbs::inline HBS_ISA::detail
