// The files that the command writes. "-" is standard output.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "system.hpp"

namespace cli {

inline constexpr const char* key_must_be_a_file =
    "a private key must be a file, since signing changes it";

bool leads_to_standard_output(const std::string& path);
/// Whether a stream leads into the same regular file as standard error.
bool shares_file_with_errors(const descriptor& stream);

/// A result of known size. A regular file appears whole or not at all, and never replaces a key.
class output_file {
 public:
  /// Claims the space, so that what cannot be written fails here.
  output_file(std::string path, std::size_t size);

  [[nodiscard]] bool is_terminal() const;
  /// Refuses if standard error leads into this same file, and a warning has gone there.
  void check_free_of_warnings() const;
  void write(hbs::byte_view contents,
             hbs::os::new_file::durability how = hbs::os::new_file::durably);

 private:
  std::string path_;
  std::optional<hbs::os::new_file> whole_;
  descriptor stream_;
};

/// The names of a key that is about to be made. Neither may be taken.
class new_key_files {
 public:
  new_key_files(const std::string& key, const hbs::key_options& options);

  /// KEY.pub, once the private key is stored.
  void write_public_key(const hbs::public_key& key);
  /// Prints where the stored key's witness is.
  void name_witness() const;

 private:
  std::string key_;
  hbs::key_options options_;
  hbs::os::new_file public_file_;
};

}  // namespace cli
