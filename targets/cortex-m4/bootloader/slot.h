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

/* The last bytes of an image, so that the signature covers them. `stamp-image` adds them. An image
   without a stamp has version zero. */
struct stamp {
  uint32_t version;
  uint32_t oldest; /* Once this image has started, no earlier version than this one does. */
  char magic[8];
};
#define STAMP_MAGIC "hbs-boot"

/* The top bit of a version names the key that signs it: 0 is the first, and 1 its successor. So
   every version of the successor is newer than any that the first key can sign. */
static inline uint32_t key_of(uint32_t version) { return version >> 31; }
