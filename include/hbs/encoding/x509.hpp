// A raw public key out of a SubjectPublicKeyInfo or a certificate (RFC 5280 section 4.1, RFC 9802).
#pragma once

#include <optional>

#include "hbs/base/status.hpp"
#include "hbs/encoding/der.hpp"
#include "hbs/runtime/public_key.hpp"

namespace hbs::inline HBS_ISA::detail {

// RFC 9802 section 4.
inline constexpr bytes<11> hss_oid{0x2A, 0x86, 0x48, 0x86, 0xF7, 0x0D,
                                   0x01, 0x09, 0x10, 0x03, 0x11};
inline constexpr bytes<8> xmss_oid{0x2B, 0x06, 0x01, 0x05, 0x05, 0x07, 0x06, 0x22};
inline constexpr bytes<8> xmssmt_oid{0x2B, 0x06, 0x01, 0x05, 0x05, 0x07, 0x06, 0x23};
// 0.4.0.127.0.15.1.1.13.0 and .14.0, from before RFC 9802.
inline constexpr bytes<9> draft_xmss_oid{0x04, 0x00, 0x7F, 0x00, 0x0F, 0x01, 0x01, 0x0D, 0x00};
inline constexpr bytes<9> draft_xmssmt_oid{0x04, 0x00, 0x7F, 0x00, 0x0F, 0x01, 0x01, 0x0E, 0x00};
// The arcs of PKCS #1, of X9.62, and of the Edwards and Montgomery curves.
inline constexpr bytes<8> rsa_arc{0x2A, 0x86, 0x48, 0x86, 0xF7, 0x0D, 0x01, 0x01};
inline constexpr bytes<5> elliptic_arc{0x2A, 0x86, 0x48, 0xCE, 0x3D};
inline constexpr bytes<2> edwards_arc{0x2B, 0x65};

/// Empty for bare LMS.
constexpr byte_view oid_of(family scheme) {
  switch (scheme) {
    case family::hss: return hss_oid;
    case family::xmss: return xmss_oid;
    case family::xmssmt: return xmssmt_oid;
    default: return {};
  }
}

struct wrapped_key {
  family scheme;  ///< As the OID has it.
  decoder raw;
  bool outdated;  ///< It has a draft's OID, or the OCTET STRING of RFC 8708.
  bool in_certificate = false;
};

inline result<family> family_of_oid(const decoder& oid) {
  if (oid.is(hss_oid)) return family::hss;
  if (oid.is(xmss_oid) || oid.is(draft_xmss_oid)) return family::xmss;
  if (oid.is(xmssmt_oid) || oid.is(draft_xmssmt_oid)) return family::xmssmt;
  if (oid.begins_with(rsa_arc)) return status::rsa_key;
  if (oid.begins_with(elliptic_arc) || oid.begins_with(edwards_arc)) return status::elliptic_key;
  return status::unknown_algorithm;
}

/// From the contents of a SubjectPublicKeyInfo: an OID without parameters, and a BIT STRING.
inline result<wrapped_key> unwrap_key_info(decoder info) {
  auto algorithm = take_der(info, der_sequence);
  auto bits = take_der(info, der_bit_string);
  if (!algorithm || !bits || !info.empty()) return status::malformed_der;
  const auto oid = take_der(*algorithm, der_oid);
  if (!oid || bits->empty() || bits->next() != 0) return status::malformed_der;
  const result<family> scheme = family_of_oid(*oid);
  if (!scheme) return scheme.error();
  if (!algorithm->empty()) return status::malformed_der;
  // A raw key starts with zero, so it is never taken for the wrapper.
  const auto inner = take_der(*bits, der_octet_string);
  if (inner && !bits->empty()) return status::malformed_der;
  return wrapped_key{*scheme, inner.value_or(*bits), inner || !oid->is(oid_of(*scheme))};
}

/// From the contents of a Certificate. Only the way to the key is checked.
inline result<wrapped_key> unwrap_certificate(decoder certificate) {
  auto body = take_der(certificate, der_sequence);
  if (!body || !take_der(certificate, der_sequence) || !take_der(certificate, der_bit_string) ||
      !certificate.empty()) {
    return status::malformed_der;
  }
  take_der(*body, der_context_0);  // The version, which is left out if it is the first.
  // The serial number, the signature's algorithm, the issuer, the validity and the subject.
  for (const std::uint8_t tag :
       {der_integer, der_sequence, der_sequence, der_sequence, der_sequence}) {
    if (!take_der(*body, tag)) return status::unsupported_container;
  }
  const auto info = take_der(*body, der_sequence);
  if (!info) return status::unsupported_container;
  result<wrapped_key> key = unwrap_key_info(*info);
  if (key) key->in_certificate = true;
  return key;
}

/// From the contents of a file's outer SEQUENCE, whose first elements tell what it is.
inline result<wrapped_key> unwrap_key(const decoder& contents) {
  decoder rest = contents;
  if (const auto number = take_der(rest, der_integer)) {
    // The version of PKCS #8, PKCS #1, SEC 1 or PKCS #12; or else a modulus.
    return number->size() == 1 ? status::private_key_given : status::rsa_key;
  }
  if (take_der(rest, der_oid)) return status::unsupported_container;  // CMS
  if (!take_der(rest, der_sequence)) return status::malformed_der;
  if (rest.peek() == der_octet_string) return status::private_key_given;  // Encrypted PKCS #8
  return rest.peek() == der_sequence ? unwrap_certificate(contents) : unwrap_key_info(contents);
}

}  // namespace hbs::inline HBS_ISA::detail
