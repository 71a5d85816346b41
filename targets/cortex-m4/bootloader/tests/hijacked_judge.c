/* The real judge, and then the most that one skip could give a forger: skipping the branch here
   loads every register, and PC, from the signature in slot A. */

#include "boot.h"
#include "slot.h"

extern const struct slot slot_a;

/* The linker calls the first in the place of `judge`, and gives the second that function. */
/* NOLINTNEXTLINE(misc-use-internal-linkage) */
void hijacked_judge(struct decision* out) __asm__("__wrap_judge");
void real_judge(struct decision* out) __asm__("__real_judge");

void hijacked_judge(struct decision* out) {
  real_judge(out);
  __asm__ volatile("b 1f\n ldm %0, {r0-r12, pc}\n1:" : : "r"(&slot_a.signature[44]) : "memory");
}
