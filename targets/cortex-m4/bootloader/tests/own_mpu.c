/* An image that needs no debugger. It turns on an MPU of its own, says so on USART1, and resets. */

#include <stdint.h>

#include "board.h"

static volatile uint32_t* const usart = (volatile uint32_t*)0x40011000;
enum { usart_sr = 0, usart_dr = 1, usart_cr1 = 3 };
static volatile uint32_t* const mpu = (volatile uint32_t*)0xE000ED94;
enum { mpu_ctrl, mpu_rnr, mpu_rbar, mpu_rasr };
static volatile uint32_t* const aircr = (volatile uint32_t*)0xE000ED0C;

static void say(const char* text) {
  usart[usart_cr1] = 1U << 13 | 1U << 3; /* On, and sending. */
  for (; *text != '\0'; ++text) {
    while ((usart[usart_sr] & 1U << 7) == 0) {
    }
    usart[usart_dr] = (uint8_t)*text;
  }
}

int main(void) {
  uint32_t left_over = 0;
  __asm__ volatile("mrs %0, control" : "=r"(left_over));
  left_over |= mpu[mpu_ctrl] | mpu[mpu_rnr];
  for (uint32_t region = 0; region < 8; ++region) {
    mpu[mpu_rnr] = region;
    left_over |= mpu[mpu_rasr];
  }
  mpu[mpu_rnr] = 7; /* A guard of 32 bytes at address 0, as many applications have. */
  mpu[mpu_rbar] = 0;
  mpu[mpu_rasr] = 1U << 28 | 4U << 1 | 1U;
  mpu[mpu_ctrl] = 5;
  __asm__ volatile("dsb\n isb" ::: "memory");

  say(left_over == 0 ? "application " SLOT_NAME " runs with its own MPU\n"
                     : "the bootloader left the core changed\n");
  *aircr = 0x05FA0004;
  for (;;) __asm__ volatile("dsb" ::: "memory");
}
