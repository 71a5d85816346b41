// The files that the command reads. "-" is standard input.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "digest.hpp"
#include "file_name.hpp"
#include "system.hpp"

namespace cli {

/// The most that a container may have attached. A container is held in memory whole.
inline constexpr std::size_t max_attached_size = std::size_t{1} << 30U;
/// The error for a file that is larger, and so cannot be attached.
failure too_large_to_attach(const std::string& path);

/// A message of any length, read in pieces and never changed.
class input_file {
 public:
  /// Opens it and reads the first piece, so that what cannot be read fails here.
  explicit input_file(std::string path);

  /// Passes on all of it. It returns false, and sets `error()`, after a read error or if a regular
  /// file was written to meanwhile.
  bool feed(hbs::function_ref<void(hbs::byte_view)> sink);
  /// The same, but it throws that error.
  void read_all(hbs::function_ref<void(hbs::byte_view)> sink);
  /// Reads all of it, and says whether it is these bytes.
  bool has_contents(hbs::byte_view expected);
  [[nodiscard]] const hbs::host_error& error() const { return error_; }

  /// Whether each `feed` reads the file anew, as it does for a regular one.
  [[nodiscard]] bool is_rereadable() const { return start_.has_value(); }
  /// For a file that has been found to differ between two readings.
  [[nodiscard]] hbs::host_error changed() const;

  /// Lets `feed` be called again and again. What cannot be rewound is kept in memory.
  void make_repeatable();
  /// The same for any length. What cannot be rewound goes into a temporary file without a name.
  void make_rereadable();
  /// Does that, and returns how many bytes `feed` will give.
  std::uint64_t measure();
  /// Reads all of it into memory, up to `max_attached_size`. `feed` then gives these same bytes.
  hbs::byte_view hold();

 private:
  bool read_piece();

  std::string path_;
  std::optional<hbs::os::new_file> copy_;
  descriptor file_;
  std::vector<std::uint8_t> piece_;
  std::size_t filled_ = 0;
  std::optional<std::uint64_t> start_;  ///< Of a regular file,
  std::optional<std::uint64_t> next_;   ///< and of its next piece.
  hbs::host_error error_;
};

/// Verifies a raw signature on `start` and then the file. `meter` sees the same file as the
/// verifier.
hbs::verdict verify_file(const hbs::public_key& key, input_file& message, hbs::byte_view signature,
                         file_meter* meter = nullptr, hbs::byte_view start = {});

/// Room for bytes that may be secret. Only the pages that are written take memory.
class secret_buffer {
 public:
  explicit secret_buffer(std::size_t size)
      : data_(std::make_unique_for_overwrite<storage>(size)), size_(size) {}
  secret_buffer(const secret_buffer&) = delete;
  secret_buffer(secret_buffer&&) = delete;
  secret_buffer& operator=(const secret_buffer&) = delete;
  secret_buffer& operator=(secret_buffer&&) = delete;
  ~secret_buffer() { hbs::detail::wipe(data_.get(), size_); }

  [[nodiscard]] hbs::byte_span bytes() const { return {data_.get(), size_}; }
  /// Says how many bytes may have been written, so that no other pages are touched to wipe them.
  void set_used(std::size_t size) { size_ = size; }

 private:
  using storage = std::uint8_t[];  // NOLINT(modernize-avoid-c-arrays): a vector would clear it

  std::unique_ptr<storage> data_;
  std::size_t size_;
};

/// All of a key or a signature, up to hbs::max_file_size.
class whole_file {
 public:
  /// With `or_container`, a binary container may be larger: large enough for any attached content.
  enum limit : std::uint8_t { as_a_key, or_container };

  explicit whole_file(std::string path, limit most = as_a_key);

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] hbs::byte_view contents() const {
    return large_.empty() ? room_.bytes() : hbs::byte_view(large_);
  }

 private:
  void read_large(const descriptor& file, std::uint64_t expected_size);

  std::string path_;
  secret_buffer room_;
  std::vector<std::uint8_t> large_;
};

/// Whether a regular file of that size can be read, and its contents pass `test`. It never fails.
bool file_passes(const std::string& path, hbs::function_ref<bool(hbs::byte_view)> test);

/// Whether two names lead to one regular file. A dash is standard input, and then standard output.
bool are_one_file(const std::string& input, const std::string& output);

/// Whether a path is "-", a descriptor, a pipe or a device: something to open once and not replace.
bool is_stream(const std::string& path);

}  // namespace cli
