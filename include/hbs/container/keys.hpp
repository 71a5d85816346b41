// Public keys as containers have them: COSE keys, and LMS with the framing of HSS.
#pragma once

#include <optional>

#include "hbs/container/cose_parser.hpp"
#include "hbs/runtime/public_key.hpp"

namespace hbs::inline HBS_ISA {
namespace detail {

// RFC 9052 section 7.1, and RFC 8778 section 6.
inline constexpr unsigned cose_key_type = 1;
inline constexpr unsigned cose_key_id = 2;
inline constexpr unsigned cose_key_algorithm = 3;
inline constexpr unsigned cose_key_uses = 4;
inline constexpr unsigned cose_hss_key = 5;
inline constexpr unsigned cose_verify_use = 2;

/// Reads the array of key_ops, whose head has just been read.
inline bool allows_verifying(cbor_reader& in) {
  in.require(in.head().type == cbor_type::array);
  bool found = false;
  for (std::size_t left = in.head().value; in.has_more(left); --left) {
    in.next();
    found = found || in.head().is(cbor_type::positive, cose_verify_use);
    in.pass_inside();
  }
  return found;
}

}  // namespace detail

/// Reads a COSE_Key of a registered HSS set, with the checks of RFC 8778 section 3.
///
/// It fails with `container_fault::other_algorithm` if the key is not for HSS, and with
/// `container_fault::not_for_verifying` if its `key_ops` leave out verifying. A key of no
/// registered set gives `container_fault::malformed`, and bad CBOR gives the same faults as in
/// verify_cose_sign1().
inline result<public_key, container_fault> read_cose_key(byte_view data) {
  using namespace detail;
  using enum cbor_type;
  cbor_reader in(data);
  std::optional<bool> has_hss_type;
  bool has_other_algorithm = false;
  bool may_verify = true;
  byte_view raw;
  for (std::size_t left = in.take(map); in.has_more(left); --left) {
    in.take_label(0);
    const cbor_head label = in.head();
    in.next();
    const cbor_head value = in.head();
    if (label.is(positive, cose_key_type)) has_hss_type = value.is(positive, cose_hss_key);
    if (label.is(positive, cose_key_algorithm)) has_other_algorithm = !value.is(negative, cose_hss);
    if (label.is(negative, 0) && value.type == byte_string) raw = value.string();
    if (label.is(positive, cose_key_uses)) {
      may_verify = allows_verifying(in);
    } else {
      in.pass_inside();
    }
  }
  in.require_end();
  if (in.failed()) return in.fault();
  if (!has_hss_type) return container_fault::malformed;
  if (!*has_hss_type || has_other_algorithm) return container_fault::other_algorithm;
  if (!may_verify) return container_fault::not_for_verifying;
  if (!parameters_of(family::hss, raw)) return container_fault::malformed;
  return public_key(family::hss, raw);
}

/// Converts a bare LMS key to HSS with one level, or back. The two differ only in their framing
/// (RFC 8554 section 6). A key that is already of the family `scheme` is returned as it is.
///
/// It fails with `status::wrong_scheme` for any other change of family, and with
/// `status::wrong_framing` for an HSS key of several levels. A key of no registered set gives
/// `status::unknown_type_code` or `status::wrong_key_length`.
inline result<public_key> with_framing(const public_key& key, family scheme) {
  using namespace detail;
  constexpr bytes<4> one_level{0, 0, 0, 1};
  if (key.scheme() == scheme) return key;
  if (!is_lms(key.scheme()) || !is_lms(scheme)) return status::wrong_scheme;
  if (const auto set = find_parameters(key); !set) return set.error();
  if (scheme == family::lms) {
    if (!begins_with(key.raw(), one_level)) return status::wrong_framing;
    return public_key(scheme, key.raw().subspan(one_level.size()));
  }
  bytes<max_public_key_size> room;
  writer out(room);
  out.write(one_level);
  out.write(key.raw());
  return public_key(scheme, byte_view(room).first(one_level.size() + key.raw().size()));
}

}  // namespace hbs::inline HBS_ISA
