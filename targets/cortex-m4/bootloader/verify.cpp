#include "verify.h"

#include <hbs/verify.hpp>

#include "public_key.h"  // From `hbs pubkey --format c`, which also names the scheme.

using boot_scheme = hbs::hss<hbs::lms_sha256_m32_h15_w4>;
static_assert(sizeof hbs_public_key == boot_scheme::public_key_size);
static_assert(hbs::verdict{verdict_valid} == hbs::verdict::valid);

extern "C" uint32_t verify_image(const uint8_t* image, size_t image_size, const uint8_t* signature,
                                 size_t signature_size) {
  const hbs::verdict answer =
      hbs::verify<boot_scheme>(hbs_public_key, {image, image_size}, {signature, signature_size});
  return static_cast<uint32_t>(answer) ^ static_cast<uint32_t>(reinterpret_cast<uintptr_t>(image));
}
