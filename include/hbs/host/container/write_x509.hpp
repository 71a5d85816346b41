// Makes certificates (RFC 5280, RFC 9802) and requests for them (RFC 2986).
#pragma once

#include <string>

#include "hbs/encoding/fingerprint.hpp"
#include "hbs/encoding/write_key.hpp"
#include "hbs/host/container/certificate_facts.hpp"
#include "hbs/host/container/x509_name.hpp"
#include "hbs/host/container/x509_time.hpp"

namespace hbs::inline HBS_ISA {

/// Returns the identifier by which certificates and CMS name a key. It is the first 20 bytes of the
/// key's fingerprint, which is method 1 of RFC 7093.
inline bytes<20> key_identifier(const public_key& key) {
  return detail::first_bytes<20>(fingerprint(key));
}

/// What a new certificate is to say.
struct certificate_terms {
  /// Random bytes for the serial number. The top two bits are replaced, so that the number is
  /// positive and always has 16 bytes.
  bytes<16> serial;
  family issuer_scheme;                 ///< The family of the key that will sign the certificate.
  byte_view issuer;                     ///< The issuer's name, in DER.
  byte_view issuer_key_id;              ///< The identifier of the issuer's key.
  std::chrono::sys_seconds not_before;  ///< The first second at which the certificate is valid.
  std::chrono::sys_seconds not_after;   ///< The last second at which it is valid.
  byte_view subject;                    ///< The subject's name, in DER.
  public_key subject_key;               ///< The key that is certified.
  bool is_ca;                           ///< Whether that key may sign certificates and CRLs.
};

namespace detail {

inline constexpr bytes<3> der_true{der_boolean, 1, 0xFF};

inline byte_vector x509_extension(byte_view oid, bool is_critical, byte_view value) {
  return der_of(der_sequence,
                {der_of(der_oid, {oid}), byte_view(der_true).first(is_critical ? 3 : 0),
                 der_of(der_octet_string, {value})});
}

/// RFC 9802 section 6. Any key may sign data, and only that of a CA may sign certificates and CRLs.
inline byte_vector x509_extensions(const certificate_terms& terms) {
  // A BIT STRING starts with the number of its unused bits.
  constexpr bytes<2> usage_of_ca{1, digital_signature_bit | key_cert_sign_bit | crl_sign_bit};
  constexpr bytes<2> usage_of_leaf{7, digital_signature_bit};
  return der_of(
      der_sequence,
      {x509_extension(basic_constraints_oid, true,
                      der_of(der_sequence, {byte_view(der_true).first(terms.is_ca ? 3 : 0)})),
       x509_extension(key_usage_oid, true,
                      der_of(der_bit_string, {terms.is_ca ? usage_of_ca : usage_of_leaf})),
       x509_extension(subject_key_id_oid, false,
                      der_of(der_octet_string, {key_identifier(terms.subject_key)})),
       x509_extension(authority_key_id_oid, false,
                      der_of(der_sequence, {der_of(der_implicit_0, {terms.issuer_key_id})}))});
}

}  // namespace detail

/// Returns the bytes to sign for a certificate. Sign them with the issuer's key, and pass them and
/// the raw signature to `with_x509_signature`.
///
/// It gives `status::no_oid` if either key is bare LMS, which has no OID. It gives
/// `status::out_of_range` if the dates are out of order, before 1970 or past `max_x509_time`.
inline result<byte_vector> certificate_signed_part(const certificate_terms& terms) {
  using namespace detail;
  const auto key_info = write_public_key(terms.subject_key, key_format::der);
  if (!key_info || oid_of(terms.issuer_scheme).empty()) return status::no_oid;
  if (terms.not_before.time_since_epoch().count() < 0 || terms.not_after < terms.not_before ||
      terms.not_after > max_x509_time)
    return status::out_of_range;
  bytes<16> serial = terms.serial;
  serial[0] =
      static_cast<std::uint8_t>(0x40U | (serial[0] & 0x3FU));  // Positive, and never shorter.
  return der_of(
      der_sequence,
      {der_of(der_context_0, {der_small_number(2)}), der_of(der_integer, {serial}),
       der_algorithm_of(oid_of(terms.issuer_scheme)), terms.issuer,
       der_of(der_sequence, {der_time(terms.not_before), der_time(terms.not_after)}), terms.subject,
       key_info->view(), der_of(der_context_0 + 3, {x509_extensions(terms)})});
}

/// Returns the bytes to sign for a certificate request, whose `subject` is a name in DER. Sign them
/// with the private half of `key`, and pass them and the raw signature to `with_x509_signature`. It
/// gives `status::no_oid` for bare LMS.
inline result<byte_vector> request_signed_part(byte_view subject, const public_key& key) {
  using namespace detail;
  const auto key_info = write_public_key(key, key_format::der);
  if (!key_info) return key_info.error();
  return der_of(der_sequence,
                {der_small_number(0), subject, key_info->view(), der_of(der_context_0, {})});
}

/// Returns a certificate or a request in DER, made from its signed part and the raw signature on
/// that. `scheme` is the family of the key that signed.
inline byte_vector with_x509_signature(byte_view signed_part, family scheme, byte_view signature) {
  using namespace detail;
  return der_of(der_sequence, {signed_part, der_algorithm_of(oid_of(scheme)),
                               der_of(der_bit_string, {bytes<1>{0}, signature})});
}

/// Returns `der` as one block of PEM (RFC 7468), under a label such as "CERTIFICATE".
inline std::string pem_of(const std::string& label, byte_view der) {
  std::string text = "-----BEGIN " + label + "-----\n";
  detail::write_pem_lines(der, text);
  return text + "-----END " + label + "-----\n";
}

}  // namespace hbs::inline HBS_ISA
