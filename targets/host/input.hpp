// The files that the command reads. "-" is standard input.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "file_name.hpp"
#include "hbs/base/function_ref.hpp"
#include "system.hpp"

namespace cli {

/// A message of any length, read in pieces and never changed.
class input_file {
 public:
  /// Opens it and reads the first piece, so that what cannot be read fails here.
  explicit input_file(std::string path);

  /// Passes on all of it. It returns false, and sets `error()`, after a read error or if a regular
  /// file was written to meanwhile.
  bool feed(hbs::function_ref<void(hbs::byte_view)> sink);
  [[nodiscard]] const hbs::host_error& error() const { return error_; }

  /// Whether each `feed` reads the file anew, as it does for a regular one.
  [[nodiscard]] bool is_rereadable() const { return start_.has_value(); }
  /// For a file that has been found to differ between two readings.
  [[nodiscard]] hbs::host_error changed() const;

  /// Lets `feed` be called again and again. What cannot be rewound is kept in memory.
  void make_repeatable();

 private:
  bool read_piece();

  std::string path_;
  descriptor file_;
  std::vector<std::uint8_t> piece_;
  std::size_t filled_ = 0;
  std::optional<std::uint64_t> start_;  ///< Of a regular file,
  std::optional<std::uint64_t> next_;   ///< and of its next piece.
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

/// Whether a path is "-", a descriptor, a pipe or a device: something to open once and not replace.
bool is_stream(const std::string& path);

}  // namespace cli
