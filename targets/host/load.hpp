// Keys and signatures from files, with a message that names what was given in their place.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "commands.hpp"
#include "hbs/encoding/read_signature.hpp"
#include "hbs/host/key_file.hpp"
#include "input.hpp"
#include "output.hpp"

namespace cli {

using hbs::detail::file_role;
using hbs::detail::kind_of;
using hbs::detail::private_format;

/// Whether text has the offsets or the column of characters of a hex dump. It is only for messages.
bool is_hex_dump(hbs::byte_view file);
inline constexpr const char* unread_hex_dump =
    "it is a hex dump, with offsets or a column of text, in a layout that hbs does not read. Give "
    "the file itself, or plain hex as `xxd -p` prints it";

/// Why these contents are no public key.
std::string key_problem(hbs::byte_view file, std::optional<hbs::family> scheme);

/// It warns that a certificate is not validated.
hbs::public_key public_key_in(const small_file& file, std::optional<hbs::family> scheme);

inline hbs::public_key load_public_key(const std::string& path, std::optional<hbs::family> scheme) {
  return public_key_in(small_file(path), scheme);
}

/// The raw bytes, from raw, hex or base64.
struct loaded_signature {
  explicit loaded_signature(const small_file& file);

  std::vector<std::uint8_t> raw;
  hbs::file_encoding encoding;
  bool is_dump;
};

/// `args.key`.
hbs::opened_key open_private_key(const arguments& args,
                                 hbs::key_file::access mode = hbs::key_file::access::sign);

// For hints. These read only a regular file, and never fail.
bool looks_like_public_key(const std::string& path);
bool looks_like_signature(const std::string& path);
bool holds_signature_and_message(const std::string& path, const hbs::public_key& key);

}  // namespace cli
