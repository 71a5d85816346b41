/* The check. A glitch may make the core skip any one instruction, so every test that stands before
   the jump is made twice, on values that the compiler must read twice. */

#include "boot.h"

#include <stdbool.h>
#include <stdint.h>

#include "verify.h"

enum { vectors_size = 8 }; /* The stack pointer and the entry point. */

static inline bool sizes_fit(const struct slot* slot, uint32_t image_size,
                             uint32_t signature_size) {
  /* NOLINTNEXTLINE(readability-implicit-bool-conversion): in C, && gives an int */
  return image_size >= vectors_size && image_size <= sizeof slot->image &&
         signature_size <= sizeof slot->signature;
}

/* A genuine image that was linked for the other slot would jump into bytes that nobody checked. */
static inline bool starts_inside(const struct slot* slot, uint32_t image_size) {
  const uint32_t entry = ((const volatile uint32_t*)slot->image)[1];
  return entry - (uintptr_t)slot->image < image_size;
}

void boot_if_valid(const struct slot* slot) {
  const struct slot* const volatile held = slot;
  const volatile uint32_t image_size = slot->image_size;
  const uint32_t signature_size = slot->signature_size;
  if (!sizes_fit(slot, image_size, signature_size)) return;

  const volatile uint32_t answer =
      verify_image(slot->image, image_size, slot->signature, signature_size);
  if ((answer ^ (uintptr_t)held->image) != verdict_valid) return;
  if (!starts_inside(held, image_size)) return;
  if ((answer ^ (uintptr_t)held->image) != verdict_valid) return;
  if (!starts_inside(held, image_size)) return;

  /* Only `valid` turns the answer back into the image's address. */
  start_image(answer ^ verdict_valid);
}
