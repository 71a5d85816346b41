/* Stands for a return that a glitch has sent into a slot. The MPU must make it fault. */

#include "boot.h"

void boot_if_valid(const struct slot* slot) {
  __asm__ volatile("bx %0" : : "r"(((const uint32_t*)slot->image)[1]));
}
