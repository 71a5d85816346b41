/* What the programs here need of a board. Output is by semihosting, so a real board needs a
   debugger attached. */
#pragma once

#include <stdint.h> /* NOLINT(modernize-deprecated-headers): this is C too */

#ifdef __cplusplus
extern "C" {
#endif

void board_print(const char* text);
void board_print_number(uint64_t number);

/* Ends the program. Returning from main does the same. Any status but 0 is reported as 1. */
__attribute__((noreturn)) void board_exit(int status);

struct board_cost {
  uint32_t cycles; /* From DWT CYCCNT, which QEMU reads as 0. */
  uint32_t stack;  /* In bytes, below the caller's. */
};

/* Calls work(argument). The counter has 32 bits: one wrap during the call does no harm, but the
   call must take under 2^32 cycles, which is 25 s at 168 MHz. */
struct board_cost board_measure(void (*work)(void*), void* argument);

#ifdef __cplusplus
}
#endif
