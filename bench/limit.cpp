// Issues the arithmetic of a block on registers alone, and times it. No hash is computed, and none
// of the library's code runs, so a slow kernel cannot lower the yardstick.

#include "limit.hpp"

#include <cstddef>

namespace bench {

#if defined(__x86_64__)
namespace {

/// How many instructions of each kind a slice of a block takes. A slice is short enough for the
/// CPU to keep it decoded.
struct slice {
  int shifts;
  int logic;
  int sums;
  double blocks;  ///< What share of a block it is, times the lanes.
};

// A slice of SHA-2 is four rounds and three words of the schedule, which is a sixteenth of SHA-256.
// SHA-512 has a fifth of a word more in a twentieth, and that is left out.
constexpr slice sha2_slice(int rotation, int three_way, int choice_and_majority, double blocks) {
  // A rotation without an instruction of its own is two shifts and a logical operation.
  const int rotations = 4 * 6 + 3 * 4;
  return {rotations * rotation + 3 * 2,
          rotations * (rotation - 1) + (4 + 3) * 2 * three_way + 4 * choice_and_majority,
          4 * 7 + 3 * 3, blocks};
}
constexpr slice sha2_on_avx512(double blocks) { return sha2_slice(1, 1, 2, blocks); }
constexpr slice sha2_on_avx2(double blocks) { return sha2_slice(2, 2, 6, blocks); }

// A slice of Keccak is a round, with 29 rotations.
constexpr slice keccak_on_avx512{29, 10 + 25 + 25 + 1, 0, 8 / 24.0};
constexpr slice keccak_on_avx2{2 * 29, 29 + 20 + 5 + 25 + 50 + 1, 0, 4 / 24.0};
constexpr slice keccak_on_words{29, 20 + 5 + 25 + 50 + 1, 0, 1 / 24.0};

// Spreads three kinds of instruction evenly, and names the register of each `r`, from 9 to 15.
#define HBS_SPREAD(shift, logic, sum)                          \
  ".set .Lcount, 0\n.set .Lshifts, 0\n.set .Lsums, 0\n"        \
  ".rept %c[all] / 7 + 1\n.irp r, 9, 10, 11, 12, 13, 14, 15\n" \
  ".if .Lcount < %c[all]\n"                                    \
  ".if .Lshifts * %c[all] < .Lcount * %c[shifts] + 1\n" shift  \
  "\n.set .Lshifts, .Lshifts + 1\n"                            \
  ".elseif .Lsums * %c[all] < .Lcount * %c[sums]\n" sum        \
  "\n.set .Lsums, .Lsums + 1\n"                                \
  ".else\n" logic                                              \
  "\n.endif\n.endif\n.set .Lcount, .Lcount + 1\n"              \
  ".endr\n.endr"
#define HBS_COUNTS(of) \
  [all] "i"((of).shifts + (of).logic + (of).sums), [shifts] "i"((of).shifts), [sums] "i"((of).sums)
#define HBS_VECTORS "xmm9", "xmm10", "xmm11", "xmm12", "xmm13", "xmm14", "xmm15"

template <class Issue>
double per_block(double blocks, const Issue& issue) {
  constexpr int repeats = 500;
  double best = never;
  for (int pass = 0; pass < 40; ++pass) {
    keep_best(best, seconds_for([&] {
                for (int i = 0; i < repeats; ++i) issue();
              }));
  }
  return best / repeats / blocks;
}

template <slice Of>
double on_avx512() {
  const double time = per_block(Of.blocks, [] {
    __asm__ volatile(HBS_SPREAD("vprord $9, %%zmm0, %%zmm\\r",
                                "vpternlogd $0x96, %%zmm0, %%zmm1, %%zmm\\r",
                                "vpaddd %%zmm0, %%zmm1, %%zmm\\r")
                     :
                     : HBS_COUNTS(Of)
                     : HBS_VECTORS);
  });
  __asm__ volatile("vzeroupper");
  return time;
}

template <slice Of>
double on_avx2() {
  const double time = per_block(Of.blocks, [] {
    __asm__ volatile(HBS_SPREAD("vpsrld $9, %%ymm0, %%ymm\\r", "vpxor %%ymm0, %%ymm1, %%ymm\\r",
                                "vpaddd %%ymm0, %%ymm1, %%ymm\\r")
                     :
                     : HBS_COUNTS(Of)
                     : HBS_VECTORS);
  });
  __asm__ volatile("vzeroupper");
  return time;
}

template <slice Of>
double on_words() {
  return per_block(Of.blocks, [] {
    __asm__ volatile(HBS_SPREAD("ror $9, %%r\\r", "xor %%r8, %%r\\r", "add %%r8, %%r\\r")
                     :
                     : HBS_COUNTS(Of)
                     : "r9", "r10", "r11", "r12", "r13", "r14", "r15", "cc");
  });
}

/// A block has 32 round instructions, 12 of each schedule instruction, 28 additions and 28
/// shuffles. This is a quarter of it.
double on_sha_ni() {
  return per_block(0.25, [] {
    __asm__ volatile(R"(
      .rept 2
        .irp r, 2, 3, 4, 5
          sha256rnds2 %%xmm1, %%xmm\r
        .endr
      .endr
      .irp r, 6, 7, 8
        sha256msg1 %%xmm1, %%xmm\r
      .endr
      .irp r, 9, 10, 11
        sha256msg2 %%xmm1, %%xmm\r
      .endr
      .irp r, 12, 13, 14, 12, 13, 14, 12
        paddd  %%xmm1, %%xmm\r
        pshufd $0xEE, %%xmm1, %%xmm15
      .endr)"
                     :
                     :
                     : "xmm2", "xmm3", "xmm4", "xmm5", "xmm6", "xmm7", "xmm8", HBS_VECTORS);
  });
}

/// The round instructions of one block, each of which waits for the last.
double sha_ni_in_series() {
  return per_block(1, [] {
    __asm__ volatile(".rept 32\nsha256rnds2 %%xmm1, %%xmm2\n.endr" : : : "xmm2");
  });
}

/// A round of SHA-2 is five steps deep.
double words_in_series(int rounds) {
  return per_block(16.0 / rounds, [] {
    __asm__ volatile(".rept 80\nror $9, %%r9\n.endr" : : : "r9", "cc");
  });
}

}  // namespace

block_times measure_limit(hbs::hash_id hash, hbs::backend backend) {
  const auto may_use = [&](hbs::backend kernels) {
    const bool takes_all = backend == hbs::backend::automatic || backend == hbs::backend::avx512;
    return (takes_all || backend == kernels) && hbs::available(kernels);
  };
  const bool has_avx2 = may_use(hbs::backend::avx2);
  const bool has_avx512 = may_use(hbs::backend::avx512);
  block_times limit;
  if (hash == hbs::hash_id::sha256) {
    const bool has_sha_ni = may_use(hbs::backend::sha_ni);
    limit.serial = has_sha_ni ? sha_ni_in_series() : words_in_series(64);
    if (has_sha_ni) keep_best(limit.parallel, on_sha_ni());
    if (has_avx2) keep_best(limit.parallel, on_avx2<sha2_on_avx2(8 / 16.0)>());
    if (has_avx512) keep_best(limit.parallel, on_avx512<sha2_on_avx512(16 / 16.0)>());
  } else if (hash == hbs::hash_id::sha512) {
    limit.serial = words_in_series(80);
    if (has_avx2) keep_best(limit.parallel, on_avx2<sha2_on_avx2(4 / 20.0)>());
    if (has_avx512) keep_best(limit.parallel, on_avx512<sha2_on_avx512(8 / 20.0)>());
  } else {
    limit.serial = on_words<keccak_on_words>();
    if (has_avx2) keep_best(limit.parallel, on_avx2<keccak_on_avx2>());
    if (has_avx512) keep_best(limit.parallel, on_avx512<keccak_on_avx512>());
  }
  keep_best(limit.parallel, limit.serial);
  return limit;
}

#else

block_times measure_limit(hbs::hash_id /*hash*/, hbs::backend /*backend*/) { return {}; }

#endif

}  // namespace bench
