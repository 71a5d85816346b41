#include <stdint.h>

#include "board.h"

static volatile uint32_t* const demcr = (volatile uint32_t*)0xE000EDFC;
static volatile uint32_t* const dwt_ctrl = (volatile uint32_t*)0xE0001000;
static volatile uint32_t* const dwt_cyccnt = (volatile uint32_t*)0xE0001004;
/* Only in the estimator: the lowest SP since it was last written. Elsewhere it reads as 0. */
static volatile uint32_t* const lowest_sp = (volatile uint32_t*)0xE0001804;

enum { painted_words = 1536, paint = 0x5AC3A53C };

__attribute__((noinline)) struct board_cost board_measure(void (*work)(void*), void* argument) {
  *demcr |= 1U << 24;
  *dwt_ctrl |= 1U;
  volatile uint32_t* sp = 0;
  __asm__ volatile("mov %0, sp" : "=r"(sp));
  const int tracked = *lowest_sp != 0;
  volatile uint32_t* lowest = sp - painted_words;
  for (volatile uint32_t* word = lowest; !tracked && word != sp; ++word) *word = paint;
  if (tracked) *lowest_sp = 0;

  const uint32_t before = *dwt_cyccnt;
  work(argument);
  const uint32_t cycles = *dwt_cyccnt - before;

  if (tracked) return (struct board_cost){cycles, (uintptr_t)sp - *lowest_sp};
  while (lowest != sp && *lowest == paint) ++lowest;
  return (struct board_cost){cycles, (uintptr_t)sp - (uintptr_t)lowest};
}
