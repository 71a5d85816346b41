// The 21 XMSS and 56 XMSS^MT registered sets (RFC 8391, SP 800-208). In the names, SHAKE at 256
// bits is SHAKE128.
#pragma once

#include "hbs/hash/sha2.hpp"
#include "hbs/hash/shake.hpp"
#include "hbs/xmss/scheme.hpp"

namespace hbs::inline HBS_ISA {

using xmss_sha2_10_256 = basic_xmss<sha256, 32, 10>;
using xmss_sha2_16_256 = basic_xmss<sha256, 32, 16>;
using xmss_sha2_20_256 = basic_xmss<sha256, 32, 20>;
using xmssmt_sha2_20_2_256 = basic_xmss<sha256, 32, 20, 2>;
using xmssmt_sha2_20_4_256 = basic_xmss<sha256, 32, 20, 4>;
using xmssmt_sha2_40_2_256 = basic_xmss<sha256, 32, 40, 2>;
using xmssmt_sha2_40_4_256 = basic_xmss<sha256, 32, 40, 4>;
using xmssmt_sha2_40_8_256 = basic_xmss<sha256, 32, 40, 8>;
using xmssmt_sha2_60_3_256 = basic_xmss<sha256, 32, 60, 3>;
using xmssmt_sha2_60_6_256 = basic_xmss<sha256, 32, 60, 6>;
using xmssmt_sha2_60_12_256 = basic_xmss<sha256, 32, 60, 12>;

using xmss_sha2_10_512 = basic_xmss<sha512, 64, 10>;
using xmss_sha2_16_512 = basic_xmss<sha512, 64, 16>;
using xmss_sha2_20_512 = basic_xmss<sha512, 64, 20>;
using xmssmt_sha2_20_2_512 = basic_xmss<sha512, 64, 20, 2>;
using xmssmt_sha2_20_4_512 = basic_xmss<sha512, 64, 20, 4>;
using xmssmt_sha2_40_2_512 = basic_xmss<sha512, 64, 40, 2>;
using xmssmt_sha2_40_4_512 = basic_xmss<sha512, 64, 40, 4>;
using xmssmt_sha2_40_8_512 = basic_xmss<sha512, 64, 40, 8>;
using xmssmt_sha2_60_3_512 = basic_xmss<sha512, 64, 60, 3>;
using xmssmt_sha2_60_6_512 = basic_xmss<sha512, 64, 60, 6>;
using xmssmt_sha2_60_12_512 = basic_xmss<sha512, 64, 60, 12>;

using xmss_shake_10_256 = basic_xmss<shake128, 32, 10>;
using xmss_shake_16_256 = basic_xmss<shake128, 32, 16>;
using xmss_shake_20_256 = basic_xmss<shake128, 32, 20>;
using xmssmt_shake_20_2_256 = basic_xmss<shake128, 32, 20, 2>;
using xmssmt_shake_20_4_256 = basic_xmss<shake128, 32, 20, 4>;
using xmssmt_shake_40_2_256 = basic_xmss<shake128, 32, 40, 2>;
using xmssmt_shake_40_4_256 = basic_xmss<shake128, 32, 40, 4>;
using xmssmt_shake_40_8_256 = basic_xmss<shake128, 32, 40, 8>;
using xmssmt_shake_60_3_256 = basic_xmss<shake128, 32, 60, 3>;
using xmssmt_shake_60_6_256 = basic_xmss<shake128, 32, 60, 6>;
using xmssmt_shake_60_12_256 = basic_xmss<shake128, 32, 60, 12>;

using xmss_shake_10_512 = basic_xmss<shake256, 64, 10>;
using xmss_shake_16_512 = basic_xmss<shake256, 64, 16>;
using xmss_shake_20_512 = basic_xmss<shake256, 64, 20>;
using xmssmt_shake_20_2_512 = basic_xmss<shake256, 64, 20, 2>;
using xmssmt_shake_20_4_512 = basic_xmss<shake256, 64, 20, 4>;
using xmssmt_shake_40_2_512 = basic_xmss<shake256, 64, 40, 2>;
using xmssmt_shake_40_4_512 = basic_xmss<shake256, 64, 40, 4>;
using xmssmt_shake_40_8_512 = basic_xmss<shake256, 64, 40, 8>;
using xmssmt_shake_60_3_512 = basic_xmss<shake256, 64, 60, 3>;
using xmssmt_shake_60_6_512 = basic_xmss<shake256, 64, 60, 6>;
using xmssmt_shake_60_12_512 = basic_xmss<shake256, 64, 60, 12>;

using xmss_sha2_10_192 = basic_xmss<sha256, 24, 10>;
using xmss_sha2_16_192 = basic_xmss<sha256, 24, 16>;
using xmss_sha2_20_192 = basic_xmss<sha256, 24, 20>;
using xmssmt_sha2_20_2_192 = basic_xmss<sha256, 24, 20, 2>;
using xmssmt_sha2_20_4_192 = basic_xmss<sha256, 24, 20, 4>;
using xmssmt_sha2_40_2_192 = basic_xmss<sha256, 24, 40, 2>;
using xmssmt_sha2_40_4_192 = basic_xmss<sha256, 24, 40, 4>;
using xmssmt_sha2_40_8_192 = basic_xmss<sha256, 24, 40, 8>;
using xmssmt_sha2_60_3_192 = basic_xmss<sha256, 24, 60, 3>;
using xmssmt_sha2_60_6_192 = basic_xmss<sha256, 24, 60, 6>;
using xmssmt_sha2_60_12_192 = basic_xmss<sha256, 24, 60, 12>;

using xmss_shake256_10_256 = basic_xmss<shake256, 32, 10>;
using xmss_shake256_16_256 = basic_xmss<shake256, 32, 16>;
using xmss_shake256_20_256 = basic_xmss<shake256, 32, 20>;
using xmssmt_shake256_20_2_256 = basic_xmss<shake256, 32, 20, 2>;
using xmssmt_shake256_20_4_256 = basic_xmss<shake256, 32, 20, 4>;
using xmssmt_shake256_40_2_256 = basic_xmss<shake256, 32, 40, 2>;
using xmssmt_shake256_40_4_256 = basic_xmss<shake256, 32, 40, 4>;
using xmssmt_shake256_40_8_256 = basic_xmss<shake256, 32, 40, 8>;
using xmssmt_shake256_60_3_256 = basic_xmss<shake256, 32, 60, 3>;
using xmssmt_shake256_60_6_256 = basic_xmss<shake256, 32, 60, 6>;
using xmssmt_shake256_60_12_256 = basic_xmss<shake256, 32, 60, 12>;

using xmss_shake256_10_192 = basic_xmss<shake256, 24, 10>;
using xmss_shake256_16_192 = basic_xmss<shake256, 24, 16>;
using xmss_shake256_20_192 = basic_xmss<shake256, 24, 20>;
using xmssmt_shake256_20_2_192 = basic_xmss<shake256, 24, 20, 2>;
using xmssmt_shake256_20_4_192 = basic_xmss<shake256, 24, 20, 4>;
using xmssmt_shake256_40_2_192 = basic_xmss<shake256, 24, 40, 2>;
using xmssmt_shake256_40_4_192 = basic_xmss<shake256, 24, 40, 4>;
using xmssmt_shake256_40_8_192 = basic_xmss<shake256, 24, 40, 8>;
using xmssmt_shake256_60_3_192 = basic_xmss<shake256, 24, 60, 3>;
using xmssmt_shake256_60_6_192 = basic_xmss<shake256, 24, 60, 6>;
using xmssmt_shake256_60_12_192 = basic_xmss<shake256, 24, 60, 12>;

}  // namespace hbs::inline HBS_ISA
