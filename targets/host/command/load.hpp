// Public keys and signatures from files, with a message that names what was given in their place.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "commands.hpp"
#include "content.hpp"
#include "input.hpp"
#include "output.hpp"

namespace cli {

inline constexpr const char* unread_hex_dump =
    "it is a hex dump, with offsets or a column of text, in a layout that hbs does not read. Give "
    "the file itself, or plain hex as `xxd -p` prints it";

/// Why these contents are no public key.
std::string key_problem(const content& given, std::optional<hbs::family> scheme);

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

}  // namespace cli
