/* Firmware that verifies an image in the flash of an STM32F407. */

#include <hbs/c/verify.h>

#include "board.h"
#include "release_key.h"

static const void* const signature = (const void*)0x08020000;
static const void* const image = (const void*)0x08021000;
static const size_t image_size = 30; /* That of firmware.bin. A product keeps it in a header. */

int main(void) {
  const hbs_verdict verdict = hbs_verify(hbs_public_key, sizeof hbs_public_key, image, image_size,
                                         signature, hbs_signature_size());
  board_print(verdict == HBS_VALID ? "genuine\n" : "REJECTED\n");
  return verdict == HBS_VALID ? 0 : 1;
}
