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

/// The first byte of go-xmssmt's public keys and signatures.
inline constexpr std::uint8_t go_xmssmt_mark = 0xEA;
inline constexpr const char* go_xmssmt_signature =
    "it is a signature of go-xmssmt, which starts with a word of its own; remove its first four "
    "bytes";

/// Names a file that hbs knows, and does not take as a public key, with the remedy if there is one.
std::optional<std::string> foreign_public_key_in(const content& given);

/// Why these contents are no public key.
std::string key_problem(const content& given, std::optional<hbs::family> scheme);

/// Gives bare LMS as HSS with one level, or the reverse, if `scheme` asks for that. It throws if
/// the key is not of `scheme`, and cannot be made so.
hbs::public_key as_scheme(const hbs::public_key& key, std::optional<hbs::family> scheme,
                          const std::string& path);

/// It warns that a certificate is not validated.
hbs::public_key public_key_in(const whole_file& file, std::optional<hbs::family> scheme);

inline hbs::public_key load_public_key(const std::string& path, std::optional<hbs::family> scheme) {
  return public_key_in(whole_file(path), scheme);
}

/// The contents of the file that --aad names, if it was given.
std::optional<std::vector<std::uint8_t>> load_external(const std::optional<std::string>& path);

/// A raw signature or containers, from binary, hex, base64 or PEM.
class loaded_signature {
 public:
  /// The file must outlive it.
  explicit loaded_signature(const whole_file& file);
  explicit loaded_signature(whole_file&& file) = delete;

  /// The container, if `containers` is not empty. It throws if PEM has several.
  [[nodiscard]] hbs::byte_view only_container() const;
  /// For a file that was to hold a container and has none: words to end that message, or none.
  [[nodiscard]] std::string what_instead() const;

  std::vector<hbs::byte_view> containers;
  hbs::byte_view raw;  ///< If there is no container.
  hbs::file_encoding encoding = hbs::file_encoding::binary;
  bool is_dump = false;

 private:
  const whole_file* file_;
  secret_buffer room_;  ///< A private key may have been given by mistake.
};

}  // namespace cli
