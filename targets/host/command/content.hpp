// The one place that decides what kind of file the command has been given.
#pragma once

#include <optional>
#include <string>

#include "system.hpp"

namespace cli {

/// What some bytes are. A file can be two things, such as PEM with a private and a public key.
class content {
 public:
  /// The bytes must outlive it.
  explicit content(hbs::byte_view bytes) : bytes_(bytes), kind_(hbs::kind_of(bytes)) {}

  [[nodiscard]] hbs::byte_view bytes() const { return bytes_; }
  [[nodiscard]] hbs::file_kind kind() const { return kind_; }

  /// Whether it is a private key, a witness or a cache.
  [[nodiscard]] bool belongs_to_a_key() const { return kind_.role != hbs::file_role::other; }
  [[nodiscard]] bool is_own_key() const { return kind_.format == hbs::private_format::hbs; }
  /// A raw key that could be XMSS or XMSS^MT counts.
  [[nodiscard]] bool is_public_key() const;
  /// The key, if it is a COSE_Key of HSS.
  [[nodiscard]] std::optional<hbs::public_key> cose_key() const;
  /// Passes on the bytes themselves, or those that their hex, base64 or blocks of PEM spell.
  void for_each_decoded(hbs::function_ref<void(hbs::byte_view)> visit) const;
  /// Whether it is a whole signature of some registered set, as raw bytes or as text.
  [[nodiscard]] bool is_signature() const;
  /// Whether it is text with the offsets or the column of characters of a hex dump.
  [[nodiscard]] bool is_hex_dump() const;
  /// Whether it is binary data that was turned into UTF-16.
  [[nodiscard]] bool is_widened_binary() const;

 private:
  hbs::byte_view bytes_;
  hbs::file_kind kind_;
};

// The next four are for hints and guards. They read only a regular file, and never fail.
bool is_key_file(const std::string& path);
bool looks_like_public_key(const std::string& path);
bool looks_like_signature(const std::string& path);
/// Of a large file it reads only the start.
bool looks_like_container(const std::string& path);

/// Refuses to write over a private key, a witness or a cache.
void spare_key_files(const std::string& path);
/// Does the same for the file behind an open stream, unless that cannot be read.
void spare_key_files(const descriptor& stream, const std::string& shown);

/// Refuses an output that is a public key or a certificate, or that has the name of a public key.
void spare_public_keys(const std::string& output);

/// Refuses a standard output that leads into a key, a witness or a cache. If standard error does,
/// nothing can be said, and it returns false.
[[nodiscard]] bool check_standard_streams();

}  // namespace cli
