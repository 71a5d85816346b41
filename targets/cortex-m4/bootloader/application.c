/* An image for a slot. It says where it runs, by semihosting, and checks that it has the core. */

#include <stdint.h>

#include "board.h"

extern const char slot_image[]; /* Placed by application.ld.in. */

int main(void) {
  const volatile uint32_t* const vtor = (const volatile uint32_t*)0xE000ED08;
  if (*vtor != (uintptr_t)slot_image) {
    board_print("the vector table is not the application's\n");
    return 1;
  }
  board_print("application " SLOT_NAME " runs\n");
  return 0;
}
