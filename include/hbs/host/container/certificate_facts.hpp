// What a certificate's extensions allow its key to do (RFC 5280 section 4.2.1).
#pragma once

#include <optional>

#include "hbs/container/x509.hpp"

namespace hbs::inline HBS_ISA {
namespace detail {

inline constexpr bytes<3> subject_key_id_oid{0x55, 0x1D, 0x0E};
inline constexpr bytes<3> key_usage_oid{0x55, 0x1D, 0x0F};
inline constexpr bytes<3> basic_constraints_oid{0x55, 0x1D, 0x13};
inline constexpr bytes<3> authority_key_id_oid{0x55, 0x1D, 0x23};

// The bits of key usage that RFC 9802 section 6 allows, as its first byte has them.
inline constexpr unsigned digital_signature_bit = 0x80;
inline constexpr unsigned non_repudiation_bit = 0x40;
inline constexpr unsigned key_cert_sign_bit = 0x04;
inline constexpr unsigned crl_sign_bit = 0x02;

}  // namespace detail

/// What a certificate's extensions allow its key to do. A certificate without a key usage extension
/// may do anything that its basic constraints allow.
struct certificate_facts {
  bool is_ca = false;  ///< Whether its basic constraints make it a certificate authority.
  bool may_issue_to_a_ca = true;      ///< False if its path length is limited to zero.
  bool may_sign_certificates = true;  ///< False if it has a key usage without keyCertSign.
  /// False if it has a key usage with neither digitalSignature nor nonRepudiation.
  bool may_sign_data = true;
  /// Its subject key identifier, as a view into the certificate. It is empty if there is none.
  byte_view key_id;
};

/// Reads the facts from a certificate's extensions, and passes over any extension that it does not
/// know. It returns nothing if the extensions are malformed.
inline std::optional<certificate_facts> facts_of(const x509_fields& certificate) {
  using namespace detail;
  certificate_facts facts;
  if (certificate.extensions.empty()) return facts;
  container_fault fault = container_fault::none;
  der_reader all =
      der_reader(certificate.extensions, fault).enter(der_context_0 + 3).enter_last(der_sequence);
  while (!all.at_end()) {
    der_reader extension = all.enter(der_sequence);
    const byte_view oid = extension.take(der_oid).contents;
    extension.take_if(der_boolean);
    der_reader value = extension.enter_last(der_octet_string);
    if (equal(oid, subject_key_id_oid)) {
      facts.key_id = value.take_last(der_octet_string).contents;
    } else if (equal(oid, key_usage_oid)) {
      const byte_view bits = value.take_last(der_bit_string).contents;
      const unsigned usage = bits.size() >= 2 ? bits[1] : 0U;
      facts.may_sign_certificates = (usage & key_cert_sign_bit) != 0;
      facts.may_sign_data = (usage & (digital_signature_bit | non_repudiation_bit)) != 0;
    } else if (equal(oid, basic_constraints_oid)) {
      der_reader constraints = value.enter_last(der_sequence);
      facts.is_ca = equal(constraints.take_if(der_boolean).contents, bytes<1>{0xFF});
      facts.may_issue_to_a_ca = !equal(constraints.take_if(der_integer).contents, bytes<1>{0});
    }
  }
  return fault == container_fault::none ? std::optional(facts) : std::nullopt;
}

}  // namespace hbs::inline HBS_ISA
