// Everything that depends on the compiler or on its flags.
#pragma once

#if __cplusplus < 202002L && !(defined(_MSVC_LANG) && _MSVC_LANG >= 202002L)
#error "hbs needs C++20: compile with -std=c++20 or later"
// A compiler goes on after #error, and stops at a missing file.
#include "hbs needs C++20"
#endif

#if defined(__GNUC__)
#define HBS_INLINE [[gnu::always_inline]] inline
#define HBS_INLINE_LAMBDA __attribute__((always_inline))
#define HBS_NOINLINE [[gnu::noinline]]
#define HBS_NOINLINE_LAMBDA __attribute__((noinline))
#define HBS_PREFETCH(address) __builtin_prefetch(address)
#else
#define HBS_INLINE inline
#define HBS_INLINE_LAMBDA
#define HBS_NOINLINE
#define HBS_NOINLINE_LAMBDA
#define HBS_PREFETCH(address) static_cast<void>(address)
#endif

// Marks an object or an argument that the result points into, so that clang warns when the result
// outlives it.
#if defined(__GNUC__) && defined(__clang__)
#define HBS_LIFETIME_BOUND [[clang::lifetimebound]]
#else
#define HBS_LIFETIME_BOUND
#endif

// Checks an inner precondition, and stops the program if it fails. It is on in an unoptimised build
// for Linux or Windows that does not define NDEBUG, and wherever HBS_ASSERTIONS is defined.
#if defined(__GNUC__) &&        \
    (defined(HBS_ASSERTIONS) || \
     (!defined(NDEBUG) && !defined(__OPTIMIZE__) && (defined(__linux__) || defined(_WIN32))))
#define HBS_ASSERT(condition) ((condition) ? static_cast<void>(0) : __builtin_trap())
#else
#define HBS_ASSERT(condition) static_cast<void>(0)
#endif

// Position-independent code for Arm may keep the address of its data in r9.
#if defined(__arm__) && (defined(__ARM_RWPI) || defined(__FDPIC__) || defined(__PIC__))
#define HBS_R9_IS_RESERVED
#endif

// Defining HBS_PORTABLE for the whole program leaves out every kernel that names a CPU.
// On x86 they need the vector registers, which an operating system or a boot stage may turn off.
#if defined(__GNUC__) && defined(__x86_64__) && defined(__SSE2__) && !defined(HBS_PORTABLE)
#define HBS_X86_KERNELS
#endif
// Little-endian, with the vector registers left on.
#if defined(__GNUC__) && defined(__AARCH64EL__) && defined(__ARM_NEON) && !defined(HBS_PORTABLE)
#define HBS_ARM64_KERNELS
#endif
// Cortex-M3, M4, M7 and M33, little-endian, with unaligned access left on and r9 free.
#if defined(__GNUC__) && defined(__thumb2__) && defined(__ARMEL__) &&  \
    defined(__ARM_FEATURE_UNALIGNED) && defined(__ARM_ARCH_PROFILE) && \
    __ARM_ARCH_PROFILE == 'M' && !defined(HBS_R9_IS_RESERVED) && !defined(HBS_PORTABLE)
#define HBS_THUMB2_KERNELS
// gcc would put a stack guard or a profiling call even in a naked function.
#define HBS_NAKED                                                                                 \
  [[gnu::naked, gnu::noinline, gnu::no_instrument_function, gnu::no_profile_instrument_function]] \
  __attribute__((no_stack_protector)) inline
#endif

// The linker keeps one copy of an inline function, so a file built with -mavx512f could hand its
// copy to a caller built for the baseline. The library's code therefore lives in an inline
// namespace of this name, which gives each instruction set its own symbols.
#if (defined(__x86_64__) && !defined(__SSE2__)) || (defined(__aarch64__) && !defined(__ARM_NEON))
#define HBS_ISA isa_general_registers
#elif defined(HBS_R9_IS_RESERVED)
#define HBS_ISA isa_reserved_r9
#elif defined(__AVX512VL__)
#define HBS_ISA isa_avx512vl
#elif defined(__AVX512F__)
#define HBS_ISA isa_avx512
#elif defined(__AVX2__) && defined(__BMI2__)
#define HBS_ISA isa_avx2_bmi
#elif defined(__AVX2__)
#define HBS_ISA isa_avx2
#elif defined(__BMI__) || defined(__BMI2__) || defined(__LZCNT__) || defined(__MOVBE__)
#define HBS_ISA isa_bmi
#elif defined(__AVX__)
#define HBS_ISA isa_avx
#elif defined(__SSE4_1__) || defined(__POPCNT__)
#define HBS_ISA isa_sse4
#elif defined(__SSE3__)
#define HBS_ISA isa_sse3
#elif defined(__ARM_FEATURE_SVE2)
#define HBS_ISA isa_sve2
#elif defined(__ARM_FEATURE_SVE)
#define HBS_ISA isa_sve
#elif defined(__ARM_FEATURE_SHA3)
#define HBS_ISA isa_sha3
#else
#define HBS_ISA isa_baseline
#endif

#define HBS_QUOTE_AS_IS(words) #words
#define HBS_QUOTE(macro) HBS_QUOTE_AS_IS(macro)

// Value types stay outside that namespace, so that files with different flags can exchange them.
// Each of their functions has this mark instead, which puts the same name into its symbol.
#if defined(__GNUC__)
#define HBS_PER_ISA [[gnu::abi_tag(HBS_QUOTE(HBS_ISA))]]
#else
#define HBS_PER_ISA
#endif

/// The inner types and variables that files with different flags share.
namespace hbs::shared_detail {}

namespace hbs::inline HBS_ISA::detail {
using namespace shared_detail;

// The CMake target hbs::compiled defines HBS_COMPILED. The core may use the CPU's kernels, so a
// file that has turned those off compiles its own code instead.
#if defined(HBS_COMPILED) &&                                   \
    (defined(HBS_X86_KERNELS) || defined(HBS_ARM64_KERNELS) || \
     !(defined(__x86_64__) || defined(__aarch64__) || defined(HBS_PORTABLE)))
inline constexpr bool uses_compiled_core = true;
#else
inline constexpr bool uses_compiled_core = false;
#endif
}  // namespace hbs::inline HBS_ISA::detail
