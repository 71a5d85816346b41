/* A slot of flash: a header of 4 KB, then an image that is linked to run where it lies. */
#pragma once

#include <stdint.h>

enum { slot_size = 384 * 1024, slot_header_size = 4096 };

/* Nothing here is trusted. A wrong size selects other bytes, which the signature does not fit. */
struct slot {
  uint32_t image_size;
  uint32_t signature_size;
  uint8_t signature[slot_header_size - 8];
  uint8_t image[slot_size - slot_header_size];
};
