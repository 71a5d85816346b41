// Reads a signature from the contents of a file: raw, hex or base64, told by its content.
#pragma once

#include <optional>

#include "hbs/base/status.hpp"
#include "hbs/encoding/pem.hpp"
#include "hbs/encoding/read_key.hpp"

namespace hbs::inline HBS_ISA {

/// A signature, and how its file had it.
struct found_signature {
  byte_view raw;  ///< What `verify` takes. It lies in the file, or in the room that was given.
  file_encoding encoding;
};

/// Text is decoded into `room`, for which the file's size is always enough. Base64 may stand in one
/// PEM block of any label. Whatever is not wholly one of these is taken as raw: `verify` rejects
/// it, and `diagnose` says why.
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
