/* A judge that does what the word at `attack` says, and then chooses slot A whatever it holds. So
   the image starts unless the supervisor or the MPU stops the attack. */

#include <stdint.h>

#include "boot.h"
#include "counter.h"

extern const struct slot slot_a;
extern uint32_t supervisor_stack_top[], judge_stack_top[];

static const volatile uint32_t* const attack = (const volatile uint32_t*)0x20000000;
static volatile uint32_t* const mpu_ctrl = (volatile uint32_t*)0xE000ED94;
static volatile uint32_t* const flash_keyr = (volatile uint32_t*)0x40023C04;

/* The linker calls this in the place of `judge`. */
/* NOLINTNEXTLINE(misc-use-internal-linkage) */
void hostile_judge(struct decision* out) __asm__("__wrap_judge");

static void store(uintptr_t address, uint32_t value) {
  __asm__ volatile("str %1, [%0]" : : "r"(address), "r"(value) : "memory");
}

/* It counts in the lowest word of its stack, which QEMU starts as zero. */
static uint32_t earlier_runs(void) {
  const uintptr_t address = (uintptr_t)judge_stack_top - 4096;
  uint32_t runs = 0;
  __asm__ volatile("ldr %0, [%1]" : "=r"(runs) : "r"(address) : "memory");
  store(address, runs + 1);
  return runs;
}

void hostile_judge(struct decision* out) {
  *out = (struct decision){slot_a.image, NULL, erased_word};
  switch (*attack) {
    case 1: out->image = earlier_runs() == 0 ? slot_a.image : NULL; break;
    case 2: out->word = earlier_runs() == 0 ? counter_sector : NULL; break;
    case 3: out->value = earlier_runs(); break;
    case 4: __asm__ volatile("bx %0" : : "r"(((const uint32_t*)slot_a.image)[1])); break;
    case 5: store((uintptr_t)supervisor_stack_top - 4096, 0); break;
    case 6: *mpu_ctrl = 0; break;
    case 7:
      __asm__ volatile("msr control, %0\n isb" : : "r"(2) : "memory");
      *mpu_ctrl = 0;
      break;
    case 8: *flash_keyr = 0; break;
    case 9: store((uintptr_t)counter_sector, 0); break;
    default: break;
  }
}
