// Why a signature that was rejected may be an honest mistake. This is for people: it never makes a
// signature valid.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "hbs/encoding/read_key.hpp"
#include "hbs/runtime/any_scheme.hpp"
#include "hbs/runtime/signature_reading.hpp"

namespace hbs::inline HBS_ISA {

/// An honest mistake that would explain a rejection.
enum class near_miss : std::uint8_t {
  none,               ///< It has the key's form, or resembles nothing.
  lacks_hss_framing,  ///< Bare LMS, for an HSS key.
  has_hss_framing,    ///< HSS, for a bare LMS key.
  other_xmss_family,  ///< It fits the key's type code in the other of XMSS and XMSS^MT.
  other_set,
  message_appended,  ///< A signature, and then the message for which it is valid.
  bytes_appended,
  is_a_key,
  damaged_text,
};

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
    case near_miss::damaged_text: return "it is text, but not wholly hex or base64";
  }
  return "not a near miss";
}

/// What `diagnose` found.
struct diagnosis {
  near_miss cause = near_miss::none;
  /// The set of which the signature, or its start, has the form. With `none` it may be empty.
  parameters params{};
};

namespace detail {

/// The reading, if any, that this key gives to the start of a signature.
inline std::optional<signature_reading> own_reading(const parameters& top, byte_view signature) {
  if (is_xmss(top.scheme)) return xmss_reading(top, signature);
  const auto reading = lms_reading(top.scheme, signature);
  const bool fits =
      reading && reading->params.levels == top.levels && reading->params.trees[0] == top.trees[0];
  return fits ? reading : std::nullopt;
}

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

}  // namespace detail

/// For a raw signature that `verify` has rejected. It links what `any_scheme` does.
template <profile Profile = default_profile>
diagnosis diagnose(const public_key& key, byte_view signature) {
  using namespace detail;
  const result<parameters> top = parameters_of(key.scheme(), key.raw());
  if (!top) return {};
  const auto own = own_reading(*top, signature);
  if (own) {
    const std::size_t size = signature_size(own->params);
    if (size == signature.size()) return {near_miss::none, own->params};
    verifier<any_scheme, Profile> check(key.scheme(), key.raw(), signature.first(size));
    check.update(signature.subspan(size));
    if (check.finish() == verdict::valid) return {near_miss::message_appended, own->params};
  }
  diagnosis found;
  for_each_reading(signature, [&](const signature_reading& other) {
    const near_miss cause = mismatch(*top, other.params);
    if (found.cause == near_miss::none || cause != near_miss::other_set)
      found = {cause, other.params};
  });
  if (found.cause != near_miss::none) return found;
  if (own) return {near_miss::bytes_appended, own->params};
  const status as_key = find_public_key(signature).error();
  if (as_key == status::ok || as_key == status::ambiguous_scheme ||
      as_key == status::private_key_given)
    return {near_miss::is_a_key};
  return {!signature.empty() && text_view(signature).is_text() ? near_miss::damaged_text
                                                               : near_miss::none};
}

}  // namespace hbs::inline HBS_ISA
