// Verifies COSE_Sign1 and COSE_Sign with HSS (RFC 9052 section 4, RFC 8778).
#pragma once

#include "hbs/container/cose_parser.hpp"
#include "hbs/container/detached.hpp"

namespace hbs::inline HBS_ISA {

/// What a COSE signature covers that is not in the COSE message itself.
struct cose_options {
  // NOLINTBEGIN(readability-redundant-member-init): they let a caller leave members out
  detached_content detached{};  ///< The payload, if the message has none.
  byte_view external{};         ///< The externally supplied data of RFC 9052 section 4.3.
  // NOLINTEND(readability-redundant-member-init)
};

/// What a valid COSE message holds.
struct cose_content {
  /// The payload. It is empty if the payload is detached.
  byte_view payload;
  /// The message's protected header, as a CBOR map. It is empty if there is none.
  byte_view protected_header;
};

namespace detail {

/// Passes on what a signer has signed. `signer` is null for a COSE_Sign1.
HBS_INLINE bool read_cose_signed(const cose_body& body, const cose_layer* signer,
                                 const cose_options& options, const message_sink& sink) {
  write_cose_signed_start(sink, body.protected_bytes,
                          signer != nullptr ? &signer->protected_bytes : nullptr, options.external,
                          body.is_detached ? options.detached.size() : body.payload.size());
  if (body.is_detached) return options.detached.read(sink);
  sink(body.payload);
  return true;
}

/// Why a signer's signature is not even tried.
HBS_INLINE container_fault refusal_of(const cose_body& body, const cose_layer& signer,
                                      const cose_options& options) {
  using enum container_fault;
  if (!signer.is_hss) return other_algorithm;
  if (!signer.has_protected_alg) return unprotected_algorithm;
  if (body.has_unknown_critical || signer.has_unknown_critical) return critical_header;
  if (body.is_detached == static_cast<bool>(options.detached)) return none;
  return body.is_detached ? content_is_detached : content_is_attached;
}

/// It is not inlined, so that the verifier can use the stack that the reader took.
HBS_NOINLINE inline container_fault parse_cose_sign1(const byte_view& message, cose_body& out) {
  cbor_reader in(message);
  in.next();
  take_cose_body(in, cose_sign1_tag, out);
  out.signature = take_cbor_bytes(in);
  in.require_end();
  return in.fault();
}

template <class Scheme, class Profile>
HBS_INLINE void verify_cose_signer(byte_view key, const cose_body& body, const cose_layer& signer,
                                   const message_feed& signed_bytes, const cose_options& options,
                                   container_verdict<cose_content>& out) {
  out.fault = refusal_of(body, signer, options);
  if (out.fault != container_fault::none) return;
  out.answer = verify_hss<Scheme, Profile>(key, signed_bytes, signer.signature);
  if (out.answer != verdict::valid) return;
  out.content = {body.payload, body.protected_bytes};
  out.signature = signer.signature;
}

}  // namespace detail

/// Verifies a binary COSE_Sign1, with or without its tag, under a raw HSS key that the caller
/// trusts. `Scheme` must be an `hss`; without one, any registered HSS set is accepted.
///
/// The `answer` is a verdict of `verify`, or `verdict::read_failed` if detached content cannot be
/// read. The `fault` may be:
///
/// - `malformed`, `trailing_bytes`, `indefinite_length`, `repeated_label`, `too_deep` or
///   `too_many_labels` for the CBOR;
/// - `other_algorithm`, `unprotected_algorithm` or `critical_header` for the headers;
/// - `content_is_detached` or `content_is_attached` if `options.detached` does not fit the message.
template <signature_scheme Scheme = any_scheme, profile Profile = default_profile>
container_verdict<cose_content> verify_cose_sign1(byte_view public_key, byte_view message,
                                                  const cose_options& options = {}) {
  using namespace detail;
  cose_body body;
  container_verdict<cose_content> found{.fault = parse_cose_sign1(message, body)};
  const auto feed = [&](message_sink sink) {
    return read_cose_signed(body, nullptr, options, sink);
  };
  if (found.fault == container_fault::none)
    verify_cose_signer<Scheme, Profile>(public_key, body, body, feed, options, found);
  return found;
}

/// Verifies a binary COSE_Sign1 or COSE_Sign under a raw HSS key that the caller trusts. One valid
/// signature by this key is enough, and those of other keys and algorithms are passed over.
///
/// It gives the verdicts and faults of verify_cose_sign1(), and also the fault `too_many_signers`.
template <signature_scheme Scheme = any_scheme, profile Profile = default_profile>
container_verdict<cose_content> verify_cose(byte_view public_key, byte_view message,
                                            const cose_options& options = {}) {
  using namespace detail;
  cose_message parsed;
  if (const container_fault fault = parse_cose(message, parsed); fault != container_fault::none)
    return {.fault = fault};
  container_verdict<cose_content> found{.fault = container_fault::other_algorithm};
  for (const cose_layer& signer : parsed.signers()) {
    if (found.answer == verdict::valid || !signer.is_hss) continue;
    const auto feed = [&](message_sink sink) {
      return read_cose_signed(parsed.body, parsed.is_sign1 ? nullptr : &signer, options, sink);
    };
    found = {};
    verify_cose_signer<Scheme, Profile>(public_key, parsed.body, signer, feed, options, found);
  }
  return found;
}

}  // namespace hbs::inline HBS_ISA
