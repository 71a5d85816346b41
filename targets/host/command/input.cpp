#include "input.hpp"

#include <algorithm>
#include <utility>

#include "console.hpp"
#include "hbs/container.hpp"

namespace cli {
namespace {

constexpr std::size_t piece_size = std::size_t{128} << 10U;
constexpr std::size_t small_piece_size = std::size_t{8} << 10U;
constexpr std::size_t held_stream_limit = std::size_t{32} << 20U;
/// It leaves room for certificates, and for the headers of a content that BER has in pieces.
constexpr std::size_t max_container_size = max_attached_size + (std::size_t{16} << 20U);

descriptor open_input(const std::string& path) {
  return path == "-" ? standard_stream(standard::input)
                     : descriptor(as_path(path), hbs::os::open_mode::read_stream);
}

}  // namespace

failure too_large_to_attach(const std::string& path) {
  return failure(path + ": it is over 1 GiB, which is the most that --attach takes. A detached " +
                 "signature has no limit");
}

bool are_one_file(const std::string& input, const std::string& output) {
  const auto from = input == "-" ? standard_stream(standard::input).status() : status_of(input);
  const auto to = output == "-" ? standard_stream(standard::output).status() : status_of(output);
  return from && to && from->is_regular && from->identity == to->identity;
}

bool is_stream(const std::string& path) {
  const auto info = status_of(path);
  return path == "-" || names_a_descriptor(path) || (info && !info->is_regular && !info->is_folder);
}

input_file::input_file(std::string path) : path_(std::move(path)), file_(open_input(path_)) {
  if (!file_) throw failure(cannot("read", path_));
  const auto info = file_.status();
  if (info && info->is_regular) next_ = start_ = position_in(file_);
  // Clearing a whole piece would take longer than verifying a small file.
  piece_.resize(start_ && info && info->size < small_piece_size ? small_piece_size : piece_size);
  if (!read_piece()) throw failure(error_);
}

bool input_file::read_piece() {
  const auto size = file_.read(piece_, next_);
  if (!size) error_ = cannot("read", path_);
  filled_ = size.value_or(0);
  if (next_) *next_ += filled_;
  return size.has_value();
}

void input_file::make_repeatable() {
  while (!start_ && filled_ == piece_.size()) {
    if (filled_ >= held_stream_limit) {
      throw failure(path_ +
                    ": a search reads its message many times, so one of 32 MiB or more must be a "
                    "regular file");
    }
    piece_.resize(2 * filled_);
    const auto size = file_.read(hbs::byte_span(piece_).subspan(filled_));
    if (!size) throw failure(cannot("read", path_));
    filled_ += *size;
  }
}

void input_file::make_rereadable() {
  if (start_) return;
  std::error_code has_none;
  const std::filesystem::path folder = std::filesystem::temp_directory_path(has_none);
  if (has_none) throw failure("cannot keep a copy of " + path_ + ": TMPDIR is not a folder");
  const descriptor& kept =
      copy_
          .emplace(value_of(hbs::os::new_file::beside(folder / "stream", hbs::os::audience::owner)))
          .file();
  read_all([&](hbs::byte_view piece) {
    if (!kept.write(piece)) throw failure(cannot("keep a copy of the stream in", folder.string()));
  });
  file_ = descriptor::duplicate(kept.get());
  start_ = 0;
}

std::uint64_t input_file::measure() {
  if (!start_ && filled_ < piece_.size()) return filled_;
  make_rereadable();
  next_ = start_;
  if (!read_piece()) throw failure(error_);
  // The files of /proc and /sys are short, and do not state their size.
  if (filled_ < piece_.size()) return filled_;
  const auto info = file_.status();
  if (!info) throw failure(cannot("read", path_));
  return info->size - std::min(info->size, start_.value_or(0));
}

hbs::byte_view input_file::hold() {
  std::vector<std::uint8_t> all;
  if (is_rereadable()) {
    const std::uint64_t size = measure();
    if (size > max_attached_size) throw too_large_to_attach(path_);
    all.reserve(static_cast<std::size_t>(size) + 1);
  }
  read_all([&](hbs::byte_view piece) {
    if (piece.size() > max_attached_size - all.size()) throw too_large_to_attach(path_);
    all.insert(all.end(), piece.begin(), piece.end());
  });
  if (is_rereadable() && !has_contents(all)) throw failure(changed());
  filled_ = all.size();
  all.push_back(0);  // A piece that is not full is the last.
  piece_ = std::move(all);
  start_.reset();
  return hbs::byte_view(piece_).first(filled_);
}

bool input_file::has_contents(hbs::byte_view expected) {
  bool agrees = true;
  read_all([&](hbs::byte_view piece) {
    agrees = agrees && piece.size() <= expected.size() &&
             std::ranges::equal(piece, expected.first(piece.size()));
    if (agrees) expected = expected.subspan(piece.size());
  });
  return agrees && expected.empty();
}

void input_file::read_all(hbs::function_ref<void(hbs::byte_view)> sink) {
  if (!feed(sink)) throw failure(error_);
}

bool input_file::feed(hbs::function_ref<void(hbs::byte_view)> sink) {
  const auto before = file_.status();
  next_ = start_;
  if (start_ && !read_piece()) return false;
  for (;;) {
    sink(hbs::byte_view(piece_).first(filled_));
    if (filled_ < piece_.size()) break;
    if (!read_piece()) return false;
  }
  const auto after = file_.status();
  if (start_ && before && after &&
      (before->size != after->size || before->written != after->written))
    error_ = changed();
  return !error_;
}

hbs::host_error input_file::changed() const {
  return {hbs::status::message_unreadable, path_ + " changed while it was being read"};
}

whole_file::whole_file(std::string path, limit most)
    : path_(std::move(path)), room_(hbs::max_file_size + 1) {
  const hbs::byte_span room = room_.bytes();
  room_.set_used(0);
  const descriptor file = open_input(path_);
  if (!file) throw failure(cannot("read", path_));
  const auto info = file.status();
  const std::uint64_t stated = info && info->is_regular ? info->size : 0;
  if (most == as_a_key && stated > hbs::max_file_size)
    throw failure(error_in(path_, hbs::status::file_too_large));
  const auto size = file.read(room);
  room_.set_used(size.value_or(room.size()));
  if (!size) throw failure(cannot("read", path_));
  if (*size <= hbs::max_file_size) return;
  if (most == as_a_key || !hbs::container_format_of(room))
    throw failure(error_in(path_, hbs::status::file_too_large));
  read_large(file, stated);
}

void whole_file::read_large(const descriptor& file, std::uint64_t expected_size) {
  const auto check_size = [&](std::uint64_t size) {
    if (size > max_container_size)
      throw failure(path_ + ": it is too large: a container may hold a content of up to 1 GiB");
  };
  check_size(expected_size);
  large_.reserve(static_cast<std::size_t>(expected_size));
  for (hbs::byte_view piece = room_.bytes(); !piece.empty();) {
    check_size(large_.size() + piece.size());
    large_.insert(large_.end(), piece.begin(), piece.end());
    const auto size = file.read(room_.bytes());
    if (!size) throw failure(cannot("read", path_));
    piece = room_.bytes().first(*size);
  }
}

bool file_passes(const std::string& path, hbs::function_ref<bool(hbs::byte_view)> test) {
  try {
    return !is_stream(path) && test(whole_file(path).contents());
  } catch (const failure&) {
    return false;
  }
}

hbs::verdict verify_file(const hbs::public_key& key, input_file& message, hbs::byte_view signature,
                         file_meter* meter, hbs::byte_view start) {
  hbs::verifier<hbs::any_scheme> check(key.scheme(), key.raw(), signature);
  check.update(start);
  message.read_all([&](hbs::byte_view piece) {
    check.update(piece);
    if (meter != nullptr) meter->update(piece);
  });
  return check.finish();
}

}  // namespace cli
