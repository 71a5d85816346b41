// Makes a COSE_Sign1 and a COSE_Key for HSS (RFC 9052, RFC 8778).
#pragma once

#include <optional>

#include "hbs/container/keys.hpp"
#include "hbs/host/container/der_builder.hpp"

namespace hbs::inline HBS_ISA {
namespace detail {

/// The map {alg: HSS-LMS}.
inline constexpr bytes<4> cose_protected_header{0xA1, cose_alg, 0x38, cose_hss};

/// Returns what `write(sink)` gives.
template <class Write>
byte_vector collected(const Write& write) {
  byte_vector all;
  const auto add = [&](byte_view piece) { append(all, piece); };
  write(message_sink(add));
  return all;
}

}  // namespace detail

/// Returns the start of the bytes to sign for a COSE_Sign1. Sign these bytes followed by the
/// payload, and pass the raw signature to `cose_frame`. `external` is data that the signature
/// covers but the message does not carry.
inline byte_vector cose_signed_start(std::uint64_t payload_size, byte_view external = {}) {
  using namespace detail;
  return collected([&](const message_sink& out) {
    write_cose_signed_start(out, cose_protected_header, nullptr, external, payload_size);
  });
}

/// Makes a tagged COSE_Sign1 around a raw HSS signature. To attach the payload, give its size in
/// `attached_size`. Without that, the payload is detached.
inline container_frame cose_frame(byte_view signature, std::optional<std::uint64_t> attached_size) {
  using namespace detail;
  const auto before = [&](const message_sink& out) {
    write_cbor_head(out, cbor_type::tag, cose_sign1_tag);
    write_cbor_head(out, cbor_type::array, 4);
    write_cbor_bytes(out, cose_protected_header);
    write_cbor_head(out, cbor_type::map, 0);
    if (attached_size) {
      write_cbor_head(out, cbor_type::byte_string, *attached_size);
    } else {
      out(bytes<1>{cbor_null});
    }
  };
  return {collected(before),
          collected([&](const message_sink& out) { write_cbor_bytes(out, signature); })};
}

/// Returns an HSS public key as a COSE_Key, whose `kid` is the key's identifier `I`. It gives
/// `status::wrong_scheme` for a key of any other family, and the error of `find_parameters` for a
/// malformed key.
inline result<byte_vector> write_cose_key(const public_key& key) {
  using namespace detail;
  if (key.scheme() != family::hss) return status::wrong_scheme;
  if (const auto set = find_parameters(key); !set) return set.error();
  return collected([&](const message_sink& out) {
    write_cbor_head(out, cbor_type::map, 4);
    out(bytes<3>{cose_key_type, cose_hss_key, cose_key_id});
    write_cbor_bytes(out, key.raw().subspan(12, lms_id_size));
    write_cbor_head(out, cbor_type::positive, cose_key_algorithm);
    write_cbor_head(out, cbor_type::negative, cose_hss);
    write_cbor_head(out, cbor_type::negative, 0);
    write_cbor_bytes(out, key.raw());
  });
}

}  // namespace hbs::inline HBS_ISA
