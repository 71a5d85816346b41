// Compiled alone, to see what a verifier asks of the linker.

#include "hbs/verify.hpp"

using two_levels = hbs::hss<hbs::lms_sha256_m32_h10_w8, hbs::lms_sha256_m32_h5_w4>;
using hbs::byte_view;

template hbs::verdict hbs::verify<hbs::lms_sha256_m32_h10_w4>(byte_view, byte_view, byte_view);
template hbs::verdict hbs::verify<hbs::lms_sha256_m24_h10_w8>(byte_view, byte_view, byte_view);
template hbs::verdict hbs::verify<hbs::lms_shake_m32_h10_w4>(byte_view, byte_view, byte_view);
template hbs::verdict hbs::verify<two_levels>(byte_view, byte_view, byte_view);
template hbs::verdict hbs::verify<hbs::xmss_sha2_10_256>(byte_view, byte_view, byte_view);
template hbs::verdict hbs::verify<hbs::xmss_sha2_10_512>(byte_view, byte_view, byte_view);
template hbs::verdict hbs::verify<hbs::xmss_shake256_10_192>(byte_view, byte_view, byte_view);
template hbs::verdict hbs::verify<hbs::xmssmt_sha2_60_3_256>(byte_view, byte_view, byte_view);
