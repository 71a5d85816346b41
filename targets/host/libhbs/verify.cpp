// The verification of hbs/c/libhbs.h.

#include <optional>
#include <string_view>

#include "hbs/c/bridge.hpp"
#include "hbs/c/libhbs.h"

namespace {

using hbs::detail::c_bytes;
using hbs::detail::c_source;
using hbs::detail::is_memory;
using hbs::detail::is_source;

std::optional<hbs::family> family_named(std::string_view name) {
  using enum hbs::family;
  for (const hbs::family each : {lms, hss, xmss, xmssmt}) {
    if (name == to_string(each)) return each;
  }
  return std::nullopt;
}

hbs_verdict verdict_on_key(hbs::status problem) {
  switch (problem) {
    case hbs::status::ambiguous_scheme: return HBS_AMBIGUOUS_KEY;
    case hbs::status::wrong_key_length: return HBS_WRONG_KEY_LENGTH;
    case hbs::status::unknown_type_code:
    case hbs::status::wrong_framing:
    case hbs::status::wrong_scheme: return HBS_WRONG_KEY_TYPE;
    default: return HBS_UNREADABLE_KEY;
  }
}

/// Calls `check` with the scheme that `set` allows and the raw key.
template <class Check>
hbs_verdict with_key(const char* set, hbs::byte_view file, const Check& check) {
  std::optional<hbs::family> family = set == nullptr ? std::nullopt : family_named(set);
  const bool names_a_set = set != nullptr && !family;
  if (names_a_set) {
    const auto named = hbs::find_parameters(set);
    if (!named) return HBS_UNKNOWN_SET;
    // The name of an LMS set does not say whether it has HSS framing, but the key does.
    if (named->scheme != hbs::family::hss) family = named->scheme;
  }
  const auto key = hbs::read_public_key(file, family);
  if (!key) return verdict_on_key(key.error());
  hbs::any_scheme scheme(key->scheme());
  if (names_a_set) {
    const auto exact = hbs::find_parameters(set, key->scheme());
    if (!exact) return HBS_WRONG_KEY_TYPE;
    scheme = *exact;
  }
  return hbs::detail::c_verdict(check(scheme, key->raw()));
}

}  // namespace

const char* hbs_version() { return HBS_VERSION_STRING; }

hbs_verdict hbs_any_verify(const char* set, const void* key, size_t key_size, const void* message,
                           size_t message_size, const void* signature, size_t signature_size) {
  if (!is_memory(key, key_size) || !is_memory(message, message_size) ||
      !is_memory(signature, signature_size))
    return HBS_BAD_ARGUMENT;
  return with_key(set, c_bytes(key, key_size), [&](hbs::any_scheme scheme, hbs::byte_view raw) {
    return hbs::verify(scheme, raw, c_bytes(message, message_size),
                       c_bytes(signature, signature_size));
  });
}

hbs_verdict hbs_any_verify_from(const char* set, const void* key, size_t key_size,
                                const hbs_source* message, const hbs_source* signature) {
  if (!is_memory(key, key_size) || !is_source(message) || !is_source(signature))
    return HBS_BAD_ARGUMENT;
  return with_key(set, c_bytes(key, key_size), [&](hbs::any_scheme scheme, hbs::byte_view raw) {
    return hbs::verify_from(scheme, raw, c_source{*message}, c_source{*signature});
  });
}

const char* hbs_any_verdict_text(hbs_verdict verdict) {
  switch (verdict) {
    case HBS_UNKNOWN_SET: return to_string(hbs::status::unknown_parameters);
    case HBS_UNREADABLE_KEY: return "that is not one HSS, LMS, XMSS or XMSS^MT public key";
    case HBS_AMBIGUOUS_KEY: return to_string(hbs::status::ambiguous_scheme);
    default: return hbs::detail::c_verdict_text(verdict);
  }
}
