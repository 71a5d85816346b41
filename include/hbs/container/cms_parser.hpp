// The structure of SignedData (RFC 5652 section 5). Nothing here verifies.
#pragma once

#include "hbs/container/der_reader.hpp"
#include "hbs/encoding/x509.hpp"
#include "hbs/engine/checker.hpp"

namespace hbs::inline HBS_ISA::detail {

// RFC 5652 sections 4, 5.1, 11.1 and 11.2.
inline constexpr bytes<9> cms_data_oid{0x2A, 0x86, 0x48, 0x86, 0xF7, 0x0D, 0x01, 0x07, 0x01};
inline constexpr bytes<9> signed_data_oid{0x2A, 0x86, 0x48, 0x86, 0xF7, 0x0D, 0x01, 0x07, 0x02};
inline constexpr bytes<9> content_type_oid{0x2A, 0x86, 0x48, 0x86, 0xF7, 0x0D, 0x01, 0x09, 0x03};
inline constexpr bytes<9> message_digest_oid{0x2A, 0x86, 0x48, 0x86, 0xF7, 0x0D, 0x01, 0x09, 0x04};

/// Passes on the bytes of an OCTET STRING, which BER may have in nested pieces.
inline void read_octets(const der_reader& from, const der_element& string, message_sink sink,
                        unsigned depth = 0) {
  if (string.tag == der_octet_string) {
    sink(string.contents);
    return;
  }
  from.require(string.tag == (der_octet_string | der_constructed));
  from.require(depth < max_cms_depth, container_fault::too_deep);
  for (der_reader pieces = from.inside(string.contents); !pieces.at_end();)
    read_octets(pieces, pieces.next(), sink, depth + 1);
}

struct cms_signer {
  der_algorithm digest_algorithm;
  der_element attributes;  ///< The signed ones, if there are any.
  der_algorithm algorithm;
  byte_view signature;

  /// The attributes are signed with the tag of a SET in place of their own (RFC 5652 section 5.4).
  [[nodiscard]] bool read_attributes(message_sink sink) const {
    sink({&der_set, 1});
    sink(attributes.whole.subspan(1));
    return true;
  }

  /// RFC 9708 section 5.
  [[nodiscard]] bool is_hss() const {
    return equal(algorithm.oid, hss_oid) && algorithm.parameters.whole.empty();
  }
};

/// RFC 5652 section 5.3. Whom it names is of no use here, since the caller gives the key.
inline cms_signer take_cms_signer(der_reader& in) {
  der_reader info = in.enter(der_sequence);
  const byte_view version = info.take(der_integer).contents;
  const bool has_key_id = equal(version, bytes<1>{3});
  info.require(has_key_id || equal(version, bytes<1>{1}));
  info.take(has_key_id ? der_implicit_0 : der_sequence);
  const cms_signer signer{take_algorithm(info), info.take_if(der_context_0), take_algorithm(info),
                          info.take(der_octet_string).contents};
  info.take_if(der_context_0 + 1);  // The unsigned attributes.
  info.require(info.at_end());
  return signer;
}

struct cms_message {
  byte_view type;
  der_element content;  ///< It is not there if it is detached.
  std::size_t content_size = 0;
  byte_view signers;
};

/// Reads a ContentInfo to its end. The certificates and CRLs in it are passed over.
inline cms_message parse_cms(byte_view file, container_fault& fault) {
  der_reader info = enter_file(file, fault, asn1_rules::ber);
  info.require(equal(info.take(der_oid).contents, signed_data_oid));
  der_reader data = info.enter_last(der_context_0).enter_last(der_sequence);
  const byte_view version = data.take(der_integer).contents;
  data.require(version.size() == 1 && (version[0] == 1 || version[0] - 3U < 3));
  data.take(der_set);  // The digest algorithms, which each signer has too.

  cms_message found;
  der_reader inner = data.enter(der_sequence);
  found.type = inner.take(der_oid).contents;
  if (!inner.at_end()) {
    der_reader wrapper = inner.enter_last(der_context_0);
    found.content = wrapper.next();
    wrapper.require(wrapper.at_end());
    read_octets(data, found.content, [&](byte_view piece) { found.content_size += piece.size(); });
  }
  data.take_if(der_context_0);
  data.take_if(der_context_0 + 1);
  found.signers = data.take_last(der_set).contents;
  der_reader signers = data.inside(found.signers);
  for (unsigned count = 1; !signers.at_end(); ++count) {
    signers.require(count <= max_signers, container_fault::too_many_signers);
    take_cms_signer(signers);
  }
  return found;
}

/// Calls `visit(cms_signer)` for each signer with HSS, in a message that had no fault.
template <class Visit>
void for_each_hss_signer(const cms_message& message, const Visit& visit) {
  container_fault fault = container_fault::none;
  for (der_reader in(message.signers, fault, asn1_rules::ber); !in.at_end();) {
    if (const cms_signer signer = take_cms_signer(in); signer.is_hss()) visit(signer);
  }
}

struct cms_claims {
  byte_view type;
  byte_view digest;
};

/// Reads signed attributes, which are DER even in a file of BER. It gives nothing unless they have
/// one content type and one digest, each with one value (RFC 5652 sections 5.3, 11.1 and 11.2).
inline std::optional<cms_claims> read_claims(const der_element& attributes) {
  container_fault fault = container_fault::none;
  cms_claims found;
  unsigned types = 0;
  unsigned digests = 0;
  for (der_reader all = der_reader(attributes.whole, fault).enter(der_context_0); !all.at_end();) {
    der_reader attribute = all.enter(der_sequence);
    const byte_view oid = attribute.take(der_oid).contents;
    der_reader values = attribute.enter_last(der_set);
    if (equal(oid, content_type_oid)) {
      found.type = values.take_last(der_oid).contents;
      ++types;
    } else if (equal(oid, message_digest_oid)) {
      found.digest = values.take_last(der_octet_string).contents;
      ++digests;
    }
  }
  if (fault != container_fault::none || types != 1 || digests != 1) return std::nullopt;
  return found;
}

}  // namespace hbs::inline HBS_ISA::detail
