/* The library, as C sees it. */
#pragma once

#include <stddef.h> /* NOLINT(modernize-deprecated-headers): this is C too */
#include <stdint.h> /* NOLINT(modernize-deprecated-headers) */

#ifdef __cplusplus
extern "C" {
#endif

static const uint32_t verdict_valid = 0x5A5A5A5A;

/* Returns the verdict XOR the address of the image, so that the answer for one image cannot pass
   for the answer for another. */
uint32_t verify_image(const uint8_t* image, size_t image_size, const uint8_t* signature,
                      size_t signature_size);

#ifdef __cplusplus
}
#endif
