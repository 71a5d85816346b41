/* Checking a slot, and starting its image. */
#pragma once

#include <stdint.h>

#include "slot.h"

/* Starts the image in the slot if it is genuine, and otherwise returns. */
void boot_if_valid(const struct slot* slot);

struct mpu {
  uint32_t ctrl, rnr, rbar, rasr;
};
static volatile struct mpu* const mpu = (volatile struct mpu*)0xE000ED94;

/* Hands the core to the image whose vector table is at this address, with the MPU off. */
__attribute__((always_inline, noreturn)) static inline void start_image(uintptr_t address) {
  volatile uint32_t* const vtor = (volatile uint32_t*)0xE000ED08;
  const uint32_t* const vectors = (const uint32_t*)address; /* NOLINT(performance-no-int-to-ptr) */
  mpu->ctrl = 0;
  *vtor = address;
  __asm__ volatile("dsb\n isb\n msr msp, %0\n bx %1"
                   :
                   : "r"(vectors[0]), "r"(vectors[1])
                   : "memory");
  __builtin_trap(); /* A skipped jump must not run on into the next function. */
}
