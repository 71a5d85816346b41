// Why a signature that was rejected may be an honest mistake. This is for people: it never makes a
// signature valid.
#pragma once

#include <optional>

#include "hbs/encoding/read_key.hpp"
#include "hbs/runtime/signature_form.hpp"
#include "hbs/runtime/verify.hpp"

namespace hbs::inline HBS_ISA {

/// An honest mistake that would explain why a signature was rejected.
enum class near_miss : std::uint8_t {
  /// No mistake was found. The signature has the form that the key expects, or is a damaged one of
  /// that form.
  none,
  /// The signature is bare LMS, but the key is HSS with one level. `with_framing` converts the key.
  lacks_hss_framing,
  /// The signature is HSS with one level, but the key is bare LMS. `with_framing` converts the key.
  has_hss_framing,
  /// The key was read as XMSS, and the signature fits its type code as XMSS^MT; or the reverse.
  /// Read the key as the other family.
  other_xmss_family,
  /// The signature has the form of another set, so another key probably made it.
  other_set,
  /// The bytes are a signature, followed by the message for which it is valid.
  message_appended,
  /// The bytes start with a signature of the key's form, and other bytes follow.
  bytes_appended,
  /// The bytes are a public or private key. Two arguments may have been swapped.
  is_a_key,
  /// The bytes are text, but not wholly hex or base64.
  damaged_text,
  /// The bytes have neither the start nor the size of a signature.
  no_signature,
  /// Every byte is the same, as in erased flash.
  blank,
  /// The bytes are a CMS container. Use `verify_cms`.
  cms,
  /// The bytes are a COSE message. Use `verify_cose`.
  cose,
};

/// Describes a mistake in words, for a person.
constexpr const char* to_string(near_miss value) {
  switch (value) {
    case near_miss::none: return "no cause is known";
    case near_miss::lacks_hss_framing:
      return "it is a bare LMS signature, but the key has HSS framing";
    case near_miss::has_hss_framing: return "it has HSS framing, but the key is bare LMS";
    case near_miss::other_xmss_family: return "XMSS and XMSS^MT are mixed up";
    case near_miss::other_set: return "it is a signature of another parameter set";
    case near_miss::message_appended: return "it has its message appended";
    case near_miss::bytes_appended: return "it has a message or other bytes appended";
    case near_miss::is_a_key: return "it is a key, and no signature";
    case near_miss::damaged_text:
      return "it is not a signature: it is text, but not wholly hex or base64";
    case near_miss::no_signature: return "it is not a signature of LMS, HSS, XMSS or XMSS^MT";
    case near_miss::blank:
      return "it is not a signature: all its bytes are the same, as in erased flash";
    case near_miss::cms: return "it is not a raw signature, but CMS";
    case near_miss::cose: return "it is not a raw signature, but COSE";
  }
  return "not a near miss";
}

/// What `diagnose` found.
struct diagnosis {
  near_miss cause = near_miss::none;  ///< The likely mistake.
  /// The set that the signature, or its start, resembles. It is empty if there is none.
  parameters params{};
};

namespace detail {

/// For a whole signature of `other`, under a key of `top`.
constexpr near_miss mismatch(const parameters& top, const parameters& other) {
  if (top.scheme == other.scheme || is_lms(top.scheme) != is_lms(other.scheme))
    return near_miss::other_set;
  if (is_xmss(top.scheme)) {
    return xmss_code_of(top) == xmss_code_of(other) ? near_miss::other_xmss_family
                                                    : near_miss::other_set;
  }
  if (top.levels != other.levels || top.trees[0] != other.trees[0]) return near_miss::other_set;
  return top.scheme == family::hss ? near_miss::lacks_hss_framing : near_miss::has_hss_framing;
}

/// A ContentInfo of RFC 5652, whose length may be indefinite.
inline bool is_cms(byte_view data) {
  constexpr bytes<10> pkcs7_arc{der_oid, 9, 0x2A, 0x86, 0x48, 0x86, 0xF7, 0x0D, 0x01, 0x07};
  if (data.size() < 8 || data[0] != der_sequence) return false;
  return begins_with(data.subspan(data[1] > 0x80 && data[1] <= 0x84 ? data[1] - 0x7EU : 2),
                     pkcs7_arc);
}

/// A COSE_Sign1 or COSE_Sign of RFC 9052: a tag or none, an array of four, and a byte string.
inline bool is_cose(byte_view data) {
  if (begins_with(data, bytes<1>{0xD2})) data = data.subspan(1);
  if (begins_with(data, bytes<2>{0xD8, 0x62})) data = data.subspan(2);
  if (data.size() < 5 || data[0] != 0x84 || data[1] < 0x40 || data[1] > 0x59) return false;
  // The string holds the protected header, which is a map. If it is empty, the other map follows.
  return data[data[1] < 0x58 ? 2 : data[1] - 0x55U] >> 5U == 5;
}

/// Whether these bytes could be a signature under this key that was damaged or cut short.
inline bool resembles_signature(const parameters& top, byte_view data) {
  if (data.size() == signature_size(top)) return true;
  reader in(data);
  if (is_xmss(top.scheme)) return in.number(xmss_format(top).index_size) < top.capacity();
  // Damage to one field leaves the others, so either the type code or the fields before it will do.
  const bool counts = top.scheme == family::hss && in.u32() == top.levels - 1U;
  const bool has_leaf = in.u32() < top.trees[0].leaves();
  return in.u32() == lms_codes_of(top.trees[0], 0).ots || (counts && has_leaf);
}

/// Names what a file is, once no set has been able to read it as a signature.
inline near_miss what_instead(const parameters& top, byte_view data) {
  const status as_key = find_public_key(data).error();
  if (as_key == status::ok || as_key == status::ambiguous_scheme ||
      as_key == status::private_key_given)
    return near_miss::is_a_key;
  if (is_cms(data)) return near_miss::cms;
  if (is_cose(data)) return near_miss::cose;
  if (data.empty()) return near_miss::none;
  if (data.size() > 16 && equal(data.first(data.size() - 1), data.subspan(1)))
    return near_miss::blank;
  if (text_view(data).is_text()) return near_miss::damaged_text;
  return resembles_signature(top, data) ? near_miss::none : near_miss::no_signature;
}

}  // namespace detail

/// Looks for an honest mistake that explains why `verify` rejected a raw signature. The answer is
/// for a person, and never makes a signature valid. If the key is of no registered set, the cause
/// is `near_miss::none`. Like `any_scheme`, this function links the code of all registered sets.
template <profile Profile = default_profile>
diagnosis diagnose(const public_key& key, byte_view signature) {
  using namespace detail;
  const result<parameters> top = find_parameters(key);
  if (!top) return {};
  const auto own = read_form(*top, signature);
  if (own) {
    const std::size_t size = signature_size(own->params);
    if (size == signature.size()) return {near_miss::none, own->params};
    verifier<any_scheme, Profile> check(key.scheme(), key.raw(), signature.first(size));
    check.update(signature.subspan(size));
    if (check.finish() == verdict::valid) return {near_miss::message_appended, own->params};
  }
  diagnosis found;
  for_each_form(signature, [&](const signature_form& other) {
    const near_miss cause = mismatch(*top, other.params);
    if (found.cause == near_miss::none || cause != near_miss::other_set)
      found = {cause, other.params};
  });
  if (found.cause != near_miss::none) return found;
  if (own) return {near_miss::bytes_appended, own->params};
  return {what_instead(*top, signature)};
}

}  // namespace hbs::inline HBS_ISA
