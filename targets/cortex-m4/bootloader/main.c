/* A bootloader for the STM32F407. It starts the first of two slots that holds a genuine image. */

#include "board.h"
#include "boot.h"

extern const struct slot slot_a, slot_b; /* Placed by CMakeLists.txt. */

/* A glitch can make a function return to an address that came from a slot. So until an image is
   accepted, only the bootloader's own flash may be executed. */
static void forbid_other_code(void) {
  const uint32_t data_only = 1U << 28 | 3U << 24 | 1U; /* XN, full access, enabled. */
  const uint32_t size_1_gb = 29U << 1;
  const uint32_t code = 6U << 24 | 1U; /* Read-only, enabled. */
  const uint32_t size_128_kb = 16U << 1;
  const uint32_t normal_memory = 1U << 17;

  mpu->rnr = 0; /* Flash, its alias at 0, and RAM. */
  mpu->rbar = 0;
  mpu->rasr = data_only | normal_memory | size_1_gb;
  mpu->rnr = 1; /* The higher region wins. */
  mpu->rbar = 0x08000000;
  mpu->rasr = code | normal_memory | size_128_kb;
  mpu->ctrl = 5; /* On, with the default map for all else. */
  __asm__ volatile("dsb\n isb" ::: "memory");
}

int main(void) {
  forbid_other_code();
  boot_if_valid(&slot_a);
  board_print("slot A refused\n");
  boot_if_valid(&slot_b);
  board_print("slot B refused\n");
  return 1;
}
