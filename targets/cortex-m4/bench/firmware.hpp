// What the benchmark's programs share.
#pragma once

#include <cstdint>

#include "board.h"
#include "hbs/base/bytes.hpp"

#if defined(HBS_SAMPLES)
// The file HBS_SAMPLES, in flash. The signatures of one set have a length that four divides, so
// they are all aligned.
__asm__(".section .rodata.samples, \"a\"\n.balign 4\nbench_samples: .incbin \"" HBS_SAMPLES
        "\"\n.previous");
#endif
extern "C" const std::uint8_t bench_samples[];  // NOLINT(modernize-avoid-c-arrays): defined above

namespace bench {

template <class Record>
const Record& samples_as() {
  return *reinterpret_cast<const Record*>(bench_samples);
}

struct tally {
  template <class Work>
  void measure(Work work) {
    add(board_measure([](void* at) { (*static_cast<Work*>(at))(); }, &work));
  }

  void add(board_cost cost) {
    cycles += cost.cycles;
    worst = hbs::detail::greater(worst, cost.cycles);
    stack = hbs::detail::greater(stack, cost.stack);
  }

  /// Under QEMU the cycles are 0.
  void print(std::uint64_t mean) const {
    board_print("mean ");
    board_print_number(mean);
    board_print(" worst ");
    board_print_number(worst);
    board_print(" stack ");
    board_print_number(stack);
    board_print("\n");
  }

  std::uint64_t cycles = 0;
  std::uint32_t worst = 0;
  std::uint32_t stack = 0;
};

}  // namespace bench
