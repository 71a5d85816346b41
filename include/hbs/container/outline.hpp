// What a container says about itself. Nothing here verifies one, so trust none of it.
#pragma once

#include <optional>

#include "hbs/container/cms.hpp"
#include "hbs/container/cose.hpp"
#include "hbs/container/x509.hpp"
#include "hbs/encoding/diagnose.hpp"
#include "hbs/encoding/read_signature.hpp"

namespace hbs::inline HBS_ISA {

/// The formats of container that the library reads.
enum class container_format : std::uint8_t {
  cms,   ///< CMS SignedData, which `verify_cms` takes.
  cose,  ///< COSE_Sign1 or COSE_Sign, which `verify_cose` takes.
  x509   ///< A certificate, a request or a CRL, which `verify_x509` takes.
};

/// Returns the name of a format, such as "X.509".
constexpr const char* to_string(container_format value) {
  switch (value) {
    case container_format::cms: return "CMS";
    case container_format::cose: return "COSE";
    case container_format::x509: return "X.509";
  }
  return "not a format";
}

/// Returns the format that a binary file seems to have, or nothing. The first 16 bytes of the file
/// are enough.
inline std::optional<container_format> container_format_of(byte_view start) {
  using namespace detail;
  if (is_cms(start)) return container_format::cms;
  if (is_cose(start)) return container_format::cose;
  // A SEQUENCE starts with the character "0". Its length, which is over 127, tells it from hex.
  if (start.size() < 2 || start[1] < 0x80) return std::nullopt;
  for (int depth = 0; depth < 2; ++depth) {
    if (start.size() < 8 || start[0] != der_sequence || start[1] > 0x84) return std::nullopt;
    start = start.subspan(start[1] > 0x80 ? start[1] - 0x7EU : 2);
  }
  // In a SubjectPublicKeyInfo or an encrypted private key, an OID stands here.
  const bool fits =
      start[0] == der_context_0 || start[0] == der_integer || start[0] == der_sequence;
  return fits ? std::optional(container_format::x509) : std::nullopt;
}

/// What a container says about itself, as `outline_of` reads it. None of it has been verified.
struct container_outline {
  /// The container's format.
  container_format format;
  /// Whether it is a COSE_Sign1, and not a COSE_Sign or another format.
  bool is_cose_sign1 = false;
  /// The size of the attached content of CMS or COSE. It is empty if there is none.
  // NOLINTNEXTLINE(readability-redundant-member-init): it lets an initializer leave this out
  std::optional<std::size_t> content_size{};
  /// The fields, if the format is X.509.
  x509_fields x509{};
  /// The raw signatures that the container says are hash-based.
  std::array<byte_view, max_signers> signatures{};
  /// How many of `signatures` are in use.
  std::size_t signature_count = 0;
  /// The family that the container names for those signatures.
  family scheme = family::hss;
};

namespace detail {

inline void outline_cms(byte_view file, container_outline& out, container_fault& fault) {
  const cms_message message = parse_cms(file, fault);
  if (fault != container_fault::none) return;
  if (!message.content.whole.empty()) out.content_size = message.content_size;
  for_each_hss_signer(message, [&](const cms_signer& signer) {
    out.signatures[out.signature_count++] = signer.signature;
  });
}

inline void outline_cose(byte_view file, container_outline& out, container_fault& fault) {
  cose_message message;
  fault = parse_cose(file, message);
  out.is_cose_sign1 = message.is_sign1;
  if (!message.body.is_detached) out.content_size = message.body.payload.size();
  for (const cose_layer& signer : message.signers()) {
    if (signer.is_hss) out.signatures[out.signature_count++] = signer.signature;
  }
}

inline void outline_x509(byte_view file, container_outline& out, container_fault& fault) {
  const x509_file found = parse_x509(file, fault);
  out.x509 = found.fields;
  if (!found.scheme) return;
  out.scheme = *found.scheme;
  out.signatures[out.signature_count++] = found.signature;
}

}  // namespace detail

/// Reads the structure of a binary container of any format, **without verifying it**. The outline
/// points into `file`.
///
/// It fails with `container_fault::malformed` if the file is of no known format, and otherwise with
/// the fault that a verifier would find in its structure.
inline result<container_outline, container_fault> outline_of(byte_view file) {
  const auto format = container_format_of(file);
  if (!format) return container_fault::malformed;
  container_outline out{*format};
  container_fault fault = container_fault::none;
  switch (*format) {
    case container_format::cms: detail::outline_cms(file, out, fault); break;
    case container_format::cose: detail::outline_cose(file, out, fault); break;
    case container_format::x509: detail::outline_x509(file, out, fault); break;
  }
  if (fault != container_fault::none) return fault;
  return out;
}

/// Passes to `sink` the bytes that one signature in a container covers, as `verify` would take them
/// for its message. `signature` must be one of the views in the outline of this same `file`.
/// Nothing is verified.
///
/// It returns false if the file has no outline, if CMS or COSE has no such signature, or if
/// detached content is needed and `given` has none that can be read.
inline bool read_signed_bytes(byte_view file, byte_view signature, message_sink sink,
                              const cose_options& given = {}) {
  using namespace detail;
  const auto outline = outline_of(file);
  if (!outline) return false;
  const auto is_meant = [&](byte_view held) { return held.data() == signature.data(); };
  const bool has_content = outline->content_size || given.detached;
  bool was_read = false;
  container_fault fault = container_fault::none;
  if (outline->format == container_format::x509) {
    sink(outline->x509.signed_part);
    was_read = true;
  } else if (outline->format == container_format::cms) {
    const cms_message message = parse_cms(file, fault);
    for_each_hss_signer(message, [&](const cms_signer& signer) {
      if (!is_meant(signer.signature)) return;
      if (!signer.attributes.whole.empty()) {
        was_read = signer.read_attributes(sink);
      } else if (has_content) {
        was_read = read_cms_content(message, given.detached, sink);
      }
    });
  } else if (cose_message message; has_content && parse_cose(file, message) == fault) {
    for (const cose_layer& signer : message.signers()) {
      if (is_meant(signer.signature))
        was_read =
            read_cose_signed(message.body, message.is_sign1 ? nullptr : &signer, given, sink);
    }
  }
  return was_read;
}

/// Decodes a file, and calls `visit(bytes, encoding)` for each thing in it. That is the file itself
/// if it is binary, the bytes of its hex or base64, or each of its PEM blocks that is not a private
/// key. Text is decoded into `room`, for which the file's size is always enough.
///
/// It returns `status::ok`, `status::malformed_pem` or `status::buffer_too_small`. A file that is
/// not PEM may also give `status::file_too_large`.
template <class Visit>
status for_each_decoded(byte_view file, byte_span room, const Visit& visit) {
  using namespace detail;
  text_view text(file);
  if (text_view first = text; !text.is_text() || !take_pem(first)) {
    const result<found_signature> found = read_signature(file, room);
    if (found) visit(found->raw, found->encoding);
    return found.error();
  }
  while (const auto block = take_pem(text)) {
    if (block->label.has("PRIVATE")) continue;
    if (!block->contents || ends_a_key_block(block->before)) return status::malformed_pem;
    if (block->contents->size() > room.size()) return status::buffer_too_small;
    const byte_view decoded = decoder(*block->contents).read(room);
    room = room.subspan(decoded.size());
    visit(decoded, file_encoding::pem);
  }
  return ends_a_key_block(text) ? status::malformed_pem : status::ok;
}

}  // namespace hbs::inline HBS_ISA
