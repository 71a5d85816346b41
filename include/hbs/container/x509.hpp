// Verifies the signature on a certificate, a CRL (RFC 5280) or a request (RFC 2986), as RFC 9802
// has it. Dates, names, extensions and revocation are the caller's to check.
#pragma once

#include "hbs/container/der_reader.hpp"
#include "hbs/encoding/x509.hpp"
#include "hbs/runtime/verify.hpp"

namespace hbs::inline HBS_ISA {
namespace detail {

/// RFC 9802 section 4, and the two OIDs from before it. The parameters must be absent.
inline std::optional<family> scheme_of(const der_algorithm& algorithm) {
  const auto is = [&](byte_view oid) { return equal(algorithm.oid, oid); };
  if (!algorithm.parameters.whole.empty()) return std::nullopt;
  if (is(hss_oid)) return family::hss;
  if (is(xmss_oid) || is(draft_xmss_oid)) return family::xmss;
  if (is(xmssmt_oid) || is(draft_xmssmt_oid)) return family::xmssmt;
  return std::nullopt;
}

/// Takes a BIT STRING of whole bytes, which must be the last element.
inline byte_view take_last_bits(der_reader& in) {
  const byte_view bits = in.take_last(der_bit_string).contents;
  in.require(begins_with(bits, bytes<1>{0}));
  return in.failed() ? byte_view() : bits.subspan(1);
}

}  // namespace detail

/// The three kinds of file that `verify_x509` takes.
enum class x509_kind : std::uint8_t {
  certificate,  ///< A certificate of RFC 5280.
  request,      ///< A certificate request of RFC 2986.
  crl           ///< A certificate revocation list of RFC 5280.
};

/// The fields of a certificate, a request or a CRL. Each view is DER with its tag and length, and
/// points into the file. It is empty if the file has no such field.
struct x509_fields {
  /// Which of the three the file is.
  x509_kind kind = x509_kind::certificate;
  byte_view signed_part;  ///< All that the signature covers.
  byte_view serial;       ///< A certificate's serial number.
  byte_view issuer;       ///< The issuer's name, in a certificate or a CRL.
  byte_view not_before;   ///< The start of a certificate's validity, or a CRL's thisUpdate.
  byte_view not_after;    ///< The end of a certificate's validity, or a CRL's nextUpdate.
  byte_view subject;      ///< The subject's name, in a certificate or a request.
  byte_view key_info;     ///< The subject's key, as a SubjectPublicKeyInfo.
  byte_view revoked;      ///< A CRL's list of revoked certificates.
  byte_view extensions;   ///< The extensions, with the tag around them; or a request's attributes.

  /// Returns the key in `key_info`, or nothing if that is not a hash-based key. Its type codes are
  /// not checked here.
  [[nodiscard]] std::optional<public_key> subject_key() const {
    using namespace detail;
    container_fault fault = container_fault::none;
    der_reader info = enter_file(key_info, fault, asn1_rules::der);
    const std::optional<family> scheme = scheme_of(take_algorithm(info));
    der_reader bits = info.inside(take_last_bits(info));
    // RFC 8708 had an OCTET STRING here. A raw key starts with zero, and so is never taken for one.
    const byte_view raw =
        bits.next_is(der_octet_string) ? bits.take_last(der_octet_string).contents : bits.rest();
    return scheme && !info.failed() ? std::optional(public_key(*scheme, raw)) : std::nullopt;
  }
};

namespace detail {

struct x509_file {
  x509_fields fields;
  std::optional<family> scheme;  ///< Of the signature, if that says it is hash-based.
  byte_view signature;
};

inline byte_view take_time_if_any(der_reader& in) {
  return in.take_if(in.next_is(der_utc_time) ? der_utc_time : der_generalized_time).whole;
}

/// RFC 5280 section 4.1, from the validity on.
inline void take_certificate_fields(der_reader& in, x509_fields& out) {
  der_reader validity = in.enter(der_sequence);
  out.not_before = take_time_if_any(validity);
  out.not_after = take_time_if_any(validity);
  in.require(!out.not_after.empty() && validity.at_end());
  out.subject = in.take(der_sequence).whole;
  out.key_info = in.take(der_sequence).whole;
  in.take_if(der_implicit_0 + 1);  // The two unique identifiers.
  in.take_if(der_implicit_0 + 2);
  out.extensions = in.take_if(der_context_0 + 3).whole;
}

/// RFC 5280 section 5.1, after thisUpdate.
inline void take_crl_fields(der_reader& in, x509_fields& out) {
  out.not_after = take_time_if_any(in);
  out.revoked = in.take_if(der_sequence).whole;
  out.extensions = in.take_if(der_context_0).whole;
}

/// All three kinds start with numbers and two SEQUENCEs, and what follows tells them apart.
inline x509_fields read_signed_part(der_reader in, byte_view algorithm) {
  x509_fields out;
  const bool has_version = !in.take_if(der_context_0).whole.empty();
  const byte_view number = in.take_if(der_integer).whole;
  const byte_view first = in.take(der_sequence).whole;
  const byte_view second = in.take(der_sequence).whole;
  out.not_before = take_time_if_any(in);
  if (!out.not_before.empty()) {
    out.kind = x509_kind::crl;
    take_crl_fields(in, out);
  } else if (in.next_is(der_sequence)) {
    out.serial = number;
    take_certificate_fields(in, out);
  } else {
    out.kind = x509_kind::request;
    out.subject = first;
    out.key_info = second;
    out.extensions = in.take_if(der_context_0).whole;
  }
  if (out.kind != x509_kind::request) {
    in.require(equal(first, algorithm));  // The signed copy of the algorithm.
    out.issuer = second;
  }
  in.require(out.kind == x509_kind::certificate || !has_version);
  in.require(out.kind == x509_kind::crl || !number.empty());
  in.require(in.at_end());
  return out;
}

inline x509_file parse_x509(byte_view file, container_fault& fault) {
  der_reader in = enter_file(file, fault, asn1_rules::der);
  const der_element body = in.take(der_sequence);
  const byte_view algorithm = der_reader(in).take(der_sequence).whole;
  x509_file found{read_signed_part(in.inside(body.contents), algorithm),
                  scheme_of(take_algorithm(in)), take_last_bits(in)};
  found.fields.signed_part = body.whole;
  return found;
}

}  // namespace detail

/// Verifies the signature on a certificate, a request or a CRL in DER, under a key that the caller
/// trusts. `content.kind` says which of them it is. Dates, names, extensions and revocation are
/// **not** checked. Without `Scheme`, any registered set is accepted.
///
/// The `answer` is a verdict of `verify`. The `fault` may be:
///
/// - `malformed` or `trailing_bytes` for the DER;
/// - `other_algorithm` if the signature is not of the key's family;
/// - `request_for_another_key` if it is a request, and its own key is not `key`.
template <signature_scheme Scheme = any_scheme, profile Profile = default_profile>
container_verdict<x509_fields> verify_x509(const public_key& key, byte_view file) {
  using namespace detail;
  container_fault fault = container_fault::none;
  const x509_file found = parse_x509(file, fault);
  if (fault != container_fault::none) return {.fault = fault};
  if (found.scheme != key.scheme()) return {.fault = container_fault::other_algorithm};
  if (found.fields.kind == x509_kind::request && found.fields.subject_key() != key)
    return {.fault = container_fault::request_for_another_key};
  verdict answer = verdict::invalid;
  if constexpr (scheme_traits<Scheme>::is_named) {
    answer = verify<Scheme, Profile>(key, found.fields.signed_part, found.signature);
  } else {
    answer = verify<Profile>(key, found.fields.signed_part, found.signature);
  }
  if (answer != verdict::valid) return {answer};
  return {answer, fault, found.fields, found.signature};
}

}  // namespace hbs::inline HBS_ISA
