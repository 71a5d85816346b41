// The files that the command reads and writes. "-" is standard input or output.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "hbs/base/function_ref.hpp"
#include "hbs/encoding/public_key.hpp"
#include "hbs/host/mapping.hpp"
#include "hbs/host/new_file.hpp"

namespace cli {

inline constexpr const char* key_must_be_a_file =
    "a private key must be a file, since signing changes it";

/// A message of any length, read in pieces and never changed.
class input_file {
 public:
  /// Opens it and reads the first piece, so that what cannot be read fails here.
  explicit input_file(std::string path);

  /// Passes on all of it; on a read error, returns false and sets `error()`.
  bool feed(hbs::function_ref<void(hbs::byte_view)> sink);
  [[nodiscard]] const hbs::host_error& error() const { return error_; }

  /// Lets `feed` be called again and again. What cannot be rewound is kept in memory.
  void make_repeatable();

 private:
  bool read_piece();
  bool rewind();

  std::string path_;
  hbs::detail::descriptor file_;
  std::vector<std::uint8_t> piece_;
  std::size_t filled_ = 0;
  std::optional<::off_t> start_;
  hbs::host_error error_;
};

/// All of a key or a signature, up to hbs::max_file_size. It is wiped, since it may be a secret.
class small_file {
 public:
  explicit small_file(std::string path);
  small_file(const small_file&) = delete;
  small_file(small_file&&) = delete;
  small_file& operator=(const small_file&) = delete;
  small_file& operator=(small_file&&) = delete;
  ~small_file();

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] hbs::byte_view contents() const { return room_.memory().first(size_); }

 private:
  std::string path_;
  hbs::detail::mapping room_;  ///< Only the pages that are filled take memory.
  std::size_t size_ = 0;
};

/// A result of known size. A regular file appears whole or not at all, and never replaces a key.
class output_file {
 public:
  /// Claims the space, so that what cannot be written fails here.
  output_file(std::string path, std::size_t size);

  [[nodiscard]] bool is_terminal() const;
  void write(hbs::byte_view contents,
             hbs::detail::new_file::durability how = hbs::detail::new_file::durably);

 private:
  std::string path_;
  std::optional<hbs::detail::new_file> whole_;
  hbs::detail::descriptor stream_;
};

/// The names of a key that is about to be made. Neither may be taken.
class new_key_files {
 public:
  explicit new_key_files(const std::string& key);

  /// KEY.pub, once the private key is stored.
  void write_public_key(const hbs::public_key& key);

 private:
  hbs::detail::new_file public_file_;
};

/// Makes files that were written lazily durable, with one sync for each file system.
void sync_together(const std::vector<std::string>& paths);

/// Whether a path is "-", a descriptor, a pipe or a device: something to open once and not replace.
bool is_stream(const std::string& path);

}  // namespace cli
