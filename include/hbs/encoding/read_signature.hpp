// Reads a signature from the contents of a file: raw, hex or base64, told by its content.
#pragma once

#include <optional>

#include "hbs/base/status.hpp"
#include "hbs/encoding/pem.hpp"
#include "hbs/encoding/read_key.hpp"

namespace hbs::inline HBS_ISA {

/// A signature and the form that it had in its file, as `read_signature` returns them.
struct found_signature {
  /// The raw signature, which `verify` takes. It points into the file or into `room`.
  byte_view raw;
  /// How the file spelled its bytes.
  file_encoding encoding;
};

/// Reads a signature from the contents of a file, which may be raw, hex or base64. Base64 may stand
/// in one PEM block of any label. Text is decoded into `room`, for which the file's size is always
/// enough. Anything else is taken as a raw signature: `verify` then rejects it, and `diagnose` says
/// why.
///
/// It fails with `status::file_too_large` if the file is larger than `max_file_size`, or with
/// `status::buffer_too_small` if `room` is too small.
inline result<found_signature> read_signature(byte_view file, byte_span room) {
  using namespace detail;
  if (file.size() > max_file_size) return status::file_too_large;
  const text_view text(file);
  std::optional<spelled_bytes> spelled;
  if (text.is_text()) {
    text_view rest = text;
    const auto block = take_pem(rest);
    if (!block) spelled = decode_bare_text(text);
    if (block && block->contents && !take_pem(rest))
      spelled = {*block->contents, file_encoding::pem};
  }
  if (!spelled) return found_signature{file, file_encoding::binary};
  if (spelled->contents.size() > room.size()) return status::buffer_too_small;
  return found_signature{spelled->contents.read(room), spelled->encoding};
}

}  // namespace hbs::inline HBS_ISA
