/* The vector table, and everything before main. The clock stays as reset leaves it: on the
   STM32F407 that is 16 MHz, where flash has no wait states. */

#include <stdint.h>

#include "board.h"

typedef void (*handler)(void);

extern uint32_t board_data_image[], board_data_start[], board_data_end[];
extern uint32_t board_bss_start[], board_bss_end[], board_stack_top[];
extern const handler board_init_start[], board_init_end[];

int main(void);

/* NOLINTNEXTLINE(misc-use-internal-linkage): the linker script's entry */
__attribute__((noreturn)) void board_reset(void) {
#if defined(__ARM_FP)
  volatile uint32_t* const cpacr = (volatile uint32_t*)0xE000ED88;
  *cpacr |= 0xFU << 20;
  __asm__ volatile("dsb\n isb" ::: "memory");
#endif
  const uint32_t* from = board_data_image;
  for (uint32_t* to = board_data_start; to != board_data_end; ++to) *to = *from++;
  for (uint32_t* to = board_bss_start; to != board_bss_end; ++to) *to = 0;
  for (const handler* init = board_init_start; init != board_init_end; ++init) (*init)();
  board_exit(main());
}

static void fault(void) {
  board_print("fault\n");
  board_exit(1);
}

/* Reset, NMI and HardFault. The other faults are off, and so become HardFault. */
__attribute__((section(".vectors"), used)) static const struct {
  uint32_t* stack;
  handler handlers[3];
} vectors = {board_stack_top, {board_reset, fault, fault}};
