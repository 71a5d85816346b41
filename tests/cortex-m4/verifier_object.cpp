// Compiled alone, to see what a verifier asks of the linker.

#include "hbs/container.hpp"

using hbs::byte_view;
using two_levels = hbs::hss<hbs::lms_sha256_m32_h10_w8, hbs::lms_sha256_m32_h5_w4>;

template <class Scheme>
struct entry_points {  // NOLINT(misc-use-internal-linkage): the object must keep them
  static hbs::verdict whole(byte_view key, byte_view message, byte_view signature) {
    return hbs::verify<Scheme>(key, message, signature);
  }

  static hbs::verdict in_pieces(byte_view key, byte_view message, byte_view signature) {
    hbs::verifier<Scheme> check(key, signature);
    check.update(message);
    return check.finish();
  }

  static hbs::verdict from_sources(byte_view key, hbs::detail::memory_source message,
                                   hbs::detail::memory_source signature) {
    return hbs::verify_from<Scheme>(key, message, signature);
  }
};

template struct entry_points<hbs::lms_sha256_m32_h10_w4>;
template struct entry_points<hbs::lms_sha256_m24_h10_w8>;
template struct entry_points<hbs::lms_shake_m32_h10_w4>;
template struct entry_points<two_levels>;
template struct entry_points<hbs::xmss_sha2_10_256>;
template struct entry_points<hbs::xmss_sha2_10_512>;
template struct entry_points<hbs::xmss_shake256_10_192>;
template struct entry_points<hbs::xmssmt_sha2_60_3_256>;

template hbs::container_verdict<hbs::cose_content> hbs::verify_cose<two_levels>(
    byte_view, byte_view, const cose_options&);
template hbs::container_verdict<hbs::cms_content> hbs::verify_cms<two_levels>(
    byte_view, byte_view, const detached_content&);
template hbs::container_verdict<hbs::x509_fields> hbs::verify_x509<two_levels>(const public_key&,
                                                                               byte_view);
