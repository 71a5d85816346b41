// The check of a bootloader in C++. One in C calls <hbs/c/verify.h> instead.

#include <hbs/verify.hpp>

hbs::verdict check_image(hbs::byte_view key, hbs::byte_view image, hbs::byte_view signature) {
  return hbs::verify<hbs::hss<hbs::lms_sha256_m32_h15_w4>>(key, image, signature);
}
