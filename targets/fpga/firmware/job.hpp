// What the host puts in the firmware's flash. It has only bytes, so both lay it out alike.
#pragma once

#include <cstdint>

#include "hbs/verify.hpp"

namespace fpga {

inline constexpr std::uint32_t job_address = 0x08080000;
inline constexpr std::uint32_t core_address = 0xE0080000;

using lms_set = hbs::lms_sha256_m32_h10_w4;
using xmss_set = hbs::xmss_sha2_10_256;

template <class Scheme>
struct signed_by {
  hbs::bytes<Scheme::public_key_size> public_key;
  hbs::bytes<Scheme::signature_size> signature;
};

struct job {
  hbs::bytes<std::size_t{64} << 10U> image;
  signed_by<lms_set> lms;
  signed_by<xmss_set> xmss;
};

}  // namespace fpga
