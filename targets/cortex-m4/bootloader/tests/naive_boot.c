/* The control for the fault campaign: a check that is right unless an instruction is skipped. */

#include "boot.h"
#include "verify.h"

void boot_if_valid(const struct slot* slot) {
  if (slot->image_size > sizeof slot->image || slot->signature_size > sizeof slot->signature)
    return;
  const uint32_t answer =
      verify_image(slot->image, slot->image_size, slot->signature, slot->signature_size);
  if ((answer ^ (uintptr_t)slot->image) == verdict_valid) start_image((uintptr_t)slot->image);
}
