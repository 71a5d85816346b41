/* What supervisor.S calls. */
#pragma once

#include <stdint.h>

struct decision {
  const void* image;    /* The vector table to start from, or null. */
  const uint32_t* word; /* The word of the counter to program first, or null. */
  uint32_t value;       /* What to program there. */
};

/* Decides what starts. It runs twice without privilege, so it can only read flash and RAM and write
   to its own stack. It needs no defence against glitches, but it must decide alike both times. */
void judge(struct decision* out);

/* Runs when the first run of the judge finds no image, which one glitch can also cause. It has
   privilege, but the MPU is still on, and lets it write only to the stacks, the counter and the
   peripherals. */
__attribute__((noreturn)) void refuse(void);
