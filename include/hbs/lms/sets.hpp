// The 80 registered LMS sets (RFC 8554, RFC 9858). Each is bare LMS; wrap it in hbs::hss for the
// framing that X.509, CMS and most tools use.
#pragma once

#include "hbs/hash/sha2.hpp"
#include "hbs/hash/shake.hpp"
#include "hbs/lms/scheme.hpp"

namespace hbs::inline HBS_ISA {

using lms_sha256_m32_h5_w1 = basic_lms<sha256, 32, 5, 1>;
using lms_sha256_m32_h5_w2 = basic_lms<sha256, 32, 5, 2>;
using lms_sha256_m32_h5_w4 = basic_lms<sha256, 32, 5, 4>;
using lms_sha256_m32_h5_w8 = basic_lms<sha256, 32, 5, 8>;
using lms_sha256_m32_h10_w1 = basic_lms<sha256, 32, 10, 1>;
using lms_sha256_m32_h10_w2 = basic_lms<sha256, 32, 10, 2>;
using lms_sha256_m32_h10_w4 = basic_lms<sha256, 32, 10, 4>;
using lms_sha256_m32_h10_w8 = basic_lms<sha256, 32, 10, 8>;
using lms_sha256_m32_h15_w1 = basic_lms<sha256, 32, 15, 1>;
using lms_sha256_m32_h15_w2 = basic_lms<sha256, 32, 15, 2>;
using lms_sha256_m32_h15_w4 = basic_lms<sha256, 32, 15, 4>;
using lms_sha256_m32_h15_w8 = basic_lms<sha256, 32, 15, 8>;
using lms_sha256_m32_h20_w1 = basic_lms<sha256, 32, 20, 1>;
using lms_sha256_m32_h20_w2 = basic_lms<sha256, 32, 20, 2>;
using lms_sha256_m32_h20_w4 = basic_lms<sha256, 32, 20, 4>;
using lms_sha256_m32_h20_w8 = basic_lms<sha256, 32, 20, 8>;
using lms_sha256_m32_h25_w1 = basic_lms<sha256, 32, 25, 1>;
using lms_sha256_m32_h25_w2 = basic_lms<sha256, 32, 25, 2>;
using lms_sha256_m32_h25_w4 = basic_lms<sha256, 32, 25, 4>;
using lms_sha256_m32_h25_w8 = basic_lms<sha256, 32, 25, 8>;

using lms_sha256_m24_h5_w1 = basic_lms<sha256, 24, 5, 1>;
using lms_sha256_m24_h5_w2 = basic_lms<sha256, 24, 5, 2>;
using lms_sha256_m24_h5_w4 = basic_lms<sha256, 24, 5, 4>;
using lms_sha256_m24_h5_w8 = basic_lms<sha256, 24, 5, 8>;
using lms_sha256_m24_h10_w1 = basic_lms<sha256, 24, 10, 1>;
using lms_sha256_m24_h10_w2 = basic_lms<sha256, 24, 10, 2>;
using lms_sha256_m24_h10_w4 = basic_lms<sha256, 24, 10, 4>;
using lms_sha256_m24_h10_w8 = basic_lms<sha256, 24, 10, 8>;
using lms_sha256_m24_h15_w1 = basic_lms<sha256, 24, 15, 1>;
using lms_sha256_m24_h15_w2 = basic_lms<sha256, 24, 15, 2>;
using lms_sha256_m24_h15_w4 = basic_lms<sha256, 24, 15, 4>;
using lms_sha256_m24_h15_w8 = basic_lms<sha256, 24, 15, 8>;
using lms_sha256_m24_h20_w1 = basic_lms<sha256, 24, 20, 1>;
using lms_sha256_m24_h20_w2 = basic_lms<sha256, 24, 20, 2>;
using lms_sha256_m24_h20_w4 = basic_lms<sha256, 24, 20, 4>;
using lms_sha256_m24_h20_w8 = basic_lms<sha256, 24, 20, 8>;
using lms_sha256_m24_h25_w1 = basic_lms<sha256, 24, 25, 1>;
using lms_sha256_m24_h25_w2 = basic_lms<sha256, 24, 25, 2>;
using lms_sha256_m24_h25_w4 = basic_lms<sha256, 24, 25, 4>;
using lms_sha256_m24_h25_w8 = basic_lms<sha256, 24, 25, 8>;

using lms_shake_m32_h5_w1 = basic_lms<shake256, 32, 5, 1>;
using lms_shake_m32_h5_w2 = basic_lms<shake256, 32, 5, 2>;
using lms_shake_m32_h5_w4 = basic_lms<shake256, 32, 5, 4>;
using lms_shake_m32_h5_w8 = basic_lms<shake256, 32, 5, 8>;
using lms_shake_m32_h10_w1 = basic_lms<shake256, 32, 10, 1>;
using lms_shake_m32_h10_w2 = basic_lms<shake256, 32, 10, 2>;
using lms_shake_m32_h10_w4 = basic_lms<shake256, 32, 10, 4>;
using lms_shake_m32_h10_w8 = basic_lms<shake256, 32, 10, 8>;
using lms_shake_m32_h15_w1 = basic_lms<shake256, 32, 15, 1>;
using lms_shake_m32_h15_w2 = basic_lms<shake256, 32, 15, 2>;
using lms_shake_m32_h15_w4 = basic_lms<shake256, 32, 15, 4>;
using lms_shake_m32_h15_w8 = basic_lms<shake256, 32, 15, 8>;
using lms_shake_m32_h20_w1 = basic_lms<shake256, 32, 20, 1>;
using lms_shake_m32_h20_w2 = basic_lms<shake256, 32, 20, 2>;
using lms_shake_m32_h20_w4 = basic_lms<shake256, 32, 20, 4>;
using lms_shake_m32_h20_w8 = basic_lms<shake256, 32, 20, 8>;
using lms_shake_m32_h25_w1 = basic_lms<shake256, 32, 25, 1>;
using lms_shake_m32_h25_w2 = basic_lms<shake256, 32, 25, 2>;
using lms_shake_m32_h25_w4 = basic_lms<shake256, 32, 25, 4>;
using lms_shake_m32_h25_w8 = basic_lms<shake256, 32, 25, 8>;

using lms_shake_m24_h5_w1 = basic_lms<shake256, 24, 5, 1>;
using lms_shake_m24_h5_w2 = basic_lms<shake256, 24, 5, 2>;
using lms_shake_m24_h5_w4 = basic_lms<shake256, 24, 5, 4>;
using lms_shake_m24_h5_w8 = basic_lms<shake256, 24, 5, 8>;
using lms_shake_m24_h10_w1 = basic_lms<shake256, 24, 10, 1>;
using lms_shake_m24_h10_w2 = basic_lms<shake256, 24, 10, 2>;
using lms_shake_m24_h10_w4 = basic_lms<shake256, 24, 10, 4>;
using lms_shake_m24_h10_w8 = basic_lms<shake256, 24, 10, 8>;
using lms_shake_m24_h15_w1 = basic_lms<shake256, 24, 15, 1>;
using lms_shake_m24_h15_w2 = basic_lms<shake256, 24, 15, 2>;
using lms_shake_m24_h15_w4 = basic_lms<shake256, 24, 15, 4>;
using lms_shake_m24_h15_w8 = basic_lms<shake256, 24, 15, 8>;
using lms_shake_m24_h20_w1 = basic_lms<shake256, 24, 20, 1>;
using lms_shake_m24_h20_w2 = basic_lms<shake256, 24, 20, 2>;
using lms_shake_m24_h20_w4 = basic_lms<shake256, 24, 20, 4>;
using lms_shake_m24_h20_w8 = basic_lms<shake256, 24, 20, 8>;
using lms_shake_m24_h25_w1 = basic_lms<shake256, 24, 25, 1>;
using lms_shake_m24_h25_w2 = basic_lms<shake256, 24, 25, 2>;
using lms_shake_m24_h25_w4 = basic_lms<shake256, 24, 25, 4>;
using lms_shake_m24_h25_w8 = basic_lms<shake256, 24, 25, 8>;

}  // namespace hbs::inline HBS_ISA
