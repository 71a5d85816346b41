// The structure of COSE_Sign1 and COSE_Sign (RFC 9052 sections 3 and 4). Nothing here verifies.
#pragma once

#include "hbs/container/cbor.hpp"

namespace hbs::inline HBS_ISA::detail {

inline constexpr unsigned cose_sign1_tag = 18;
inline constexpr unsigned cose_sign_tag = 98;
inline constexpr unsigned cose_alg = 1;
inline constexpr unsigned cose_crit = 2;
inline constexpr unsigned cose_kid = 4;
/// The algorithm -46 of RFC 8778, as the value of a negative number's head.
inline constexpr unsigned cose_hss = 45;

/// The two headers of a message or of one of its signers, and the signature if that follows them.
struct cose_layer {
  byte_view protected_bytes;  ///< As they are signed, and so empty for an empty map.
  byte_view signature;
  bool is_hss = false;  ///< Either header names that algorithm.
  bool has_protected_alg = false;
  bool has_unknown_critical = false;
};

/// A bit for each label that is understood: alg, crit, content type and kid. All others share bit
/// 0.
HBS_NOINLINE inline unsigned bit_of_label(const cbor_head& label) {
  return label.type == cbor_type::positive && label.value <= cose_kid ? 1U << label.value : 1U;
}

/// Reads one header (RFC 9052 section 3.1), and returns the bits of its labels.
HBS_NOINLINE inline unsigned take_cose_header(cbor_reader& in, cose_layer& out) {
  unsigned present = 0;
  unsigned critical = 0;
  for (std::size_t left = in.take(cbor_type::map); in.has_more(left); --left) {
    in.take_label(0);
    const unsigned label = bit_of_label(in.head());
    present |= label;
    if (label == 1U << cose_crit) {
      std::size_t values = in.take(cbor_type::array);
      do {
        in.require(values != 0 && in.next() <= cbor_type::text);
        critical |= bit_of_label(in.head());
      } while (in.has_more(--values));
    } else {
      in.next();
      if (label == 1U << cose_alg) out.is_hss = in.head().is(cbor_type::negative, cose_hss);
      in.pass_inside();
    }
  }
  if ((critical & (~present | 1U)) != 0) out.has_unknown_critical = true;
  return present;
}

/// No label may stand in both headers.
HBS_INLINE void take_cose_headers(cbor_reader& in, cose_layer& out) {
  in.forget_labels();
  if (in.take(cbor_type::byte_string) != 0) {
    const byte_view wrapped = in.head().string();
    in.enter_string();
    const unsigned labels = take_cose_header(in, out);
    if (labels != 0) out.protected_bytes = wrapped;
    out.has_protected_alg = (labels & 1U << cose_alg) != 0;
    in.require_at(wrapped.data() + wrapped.size());
  }
  in.require((take_cose_header(in, out) & 1U << cose_crit) == 0, container_fault::critical_header);
}

HBS_INLINE byte_view take_cbor_bytes(cbor_reader& in) {
  in.take(cbor_type::byte_string);
  return in.head().string();
}

/// What COSE_Sign1 and COSE_Sign share.
struct cose_body : cose_layer {
  byte_view payload;
  bool is_detached = false;
};

/// Reads on from the message's first head, up to the signature of a COSE_Sign1 or the signers of a
/// COSE_Sign. The message has `tag`, or none.
HBS_INLINE void take_cose_body(cbor_reader& in, unsigned tag, cose_body& out) {
  if (in.head().is(cbor_type::tag, tag)) in.next();
  in.require(in.head().is(cbor_type::array, 4));
  take_cose_headers(in, out);
  if (in.next() == cbor_type::byte_string) {
    out.payload = in.head().string();
  } else {
    in.require(in.head().type == cbor_type::null);
    out.is_detached = true;
  }
}

/// A COSE_Sign1 or a COSE_Sign. The one signer of a COSE_Sign1 is a copy of its body.
struct cose_message {
  cose_body body;
  bool is_sign1 = false;
  std::array<cose_layer, max_signers> room;
  std::size_t count = 0;

  [[nodiscard]] std::span<const cose_layer> signers() const { return {room.data(), count}; }
};

inline container_fault parse_cose(byte_view message, cose_message& out) {
  cbor_reader in(message);
  const bool is_tagged = in.next() == cbor_type::tag;
  const bool says_sign1 = in.head().is(cbor_type::tag, cose_sign1_tag);
  take_cose_body(in, says_sign1 ? cose_sign1_tag : cose_sign_tag, out.body);
  out.is_sign1 = in.next() == cbor_type::byte_string;
  in.require(!is_tagged || says_sign1 == out.is_sign1);
  if (out.is_sign1) {
    out.body.signature = in.head().string();
    out.room[out.count++] = static_cast<const cose_layer&>(out.body);
  } else {
    const std::size_t count = in.head().value;
    in.require(in.head().type == cbor_type::array && count != 0);
    in.require(count <= max_signers, container_fault::too_many_signers);
    for (; out.count < count && !in.failed(); ++out.count) {
      in.require(in.take(cbor_type::array) == 3);
      take_cose_headers(in, out.room[out.count]);
      out.room[out.count].signature = take_cbor_bytes(in);
    }
  }
  in.require_end();
  return in.fault();
}

/// Writes what is signed ahead of the payload: the start of the Sig_structure of RFC 9052 section
/// 4.4. `signer` is null for a COSE_Sign1.
HBS_INLINE void write_cose_signed_start(const message_sink& out, const byte_view& body,
                                        const byte_view* signer, const byte_view& external,
                                        std::uint64_t payload_size) {
  constexpr std::string_view of_sign1 = "\x84\x6ASignature1";
  constexpr std::string_view of_sign = "\x85\x69Signature";
  out(bytes_of(signer == nullptr ? of_sign1 : of_sign));
  write_cbor_bytes(out, body);
  if (signer != nullptr) write_cbor_bytes(out, *signer);
  write_cbor_bytes(out, external);
  write_cbor_head(out, cbor_type::byte_string, payload_size);
}

}  // namespace hbs::inline HBS_ISA::detail
