// What a bootloader in C would call. targets/cortex-m4/bootloader/ is a whole one.

#include <cstddef>
#include <cstdint>
#include <hbs/verify.hpp>

using scheme = hbs::hss<hbs::lms_sha256_m32_h15_w4>;

// In C: uint32_t check_image(const uint8_t*, const uint8_t*, size_t, const uint8_t*);
extern "C" std::uint32_t check_image(const std::uint8_t* key, const std::uint8_t* image,
                                     std::size_t size, const std::uint8_t* signature) {
  return static_cast<std::uint32_t>(
      hbs::verify<scheme>(hbs::byte_view(key, scheme::public_key_size), {image, size},
                          {signature, scheme::signature_size}));
}
