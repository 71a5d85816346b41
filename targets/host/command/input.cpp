#include "input.hpp"

#include <utility>

#include "console.hpp"

namespace cli {
namespace {

constexpr std::size_t piece_size = std::size_t{128} << 10U;
constexpr std::size_t held_stream_limit = std::size_t{32} << 20U;

descriptor open_input(const std::string& path) {
  return path == "-" ? standard_stream(standard::input)
                     : descriptor(as_path(path), hbs::os::open_mode::read_stream);
}

}  // namespace

bool is_stream(const std::string& path) {
  const auto info = status_of(path);
  return path == "-" || names_a_descriptor(path) || (info && !info->is_regular && !info->is_folder);
}

input_file::input_file(std::string path) : path_(std::move(path)), file_(open_input(path_)) {
  if (!file_) throw failure(cannot("read", path_));
  if (const auto info = file_.status(); info && info->is_regular)
    next_ = start_ = position_in(file_);
  piece_.resize(piece_size);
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

small_file::small_file(std::string path) : path_(std::move(path)), room_(hbs::max_file_size + 1) {
  const hbs::byte_span room = room_.bytes();
  room_.set_used(0);
  const descriptor file = open_input(path_);
  if (!file) throw failure(cannot("read", path_));
  const auto info = file.status();
  if (info && info->is_regular && info->size > hbs::max_file_size)
    throw failure(error_in(path_, hbs::status::file_too_large));
  const auto size = file.read(room);
  room_.set_used(size.value_or(room.size()));
  if (!size) throw failure(cannot("read", path_));
  if (*size > hbs::max_file_size) throw failure(error_in(path_, hbs::status::file_too_large));
}

bool file_passes(const std::string& path, hbs::function_ref<bool(hbs::byte_view)> test) {
  try {
    return !is_stream(path) && test(small_file(path).contents());
  } catch (const failure&) {
    return false;
  }
}

hbs::verdict verify_file(const hbs::public_key& key, input_file& message,
                         hbs::byte_view signature) {
  hbs::verifier<hbs::any_scheme> check(key.scheme(), key.raw(), signature);
  if (!message.feed([&](hbs::byte_view piece) { check.update(piece); }))
    throw failure(message.error());
  return check.finish();
}

}  // namespace cli
