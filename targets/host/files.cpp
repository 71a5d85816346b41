#include "files.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <filesystem>
#include <set>
#include <utility>

#include "console.hpp"
#include "hbs/encoding/read_key.hpp"
#include "hbs/encoding/write_key.hpp"
#include "hbs/host/cache_file.hpp"
#include "hbs/host/partial_key.hpp"

namespace cli {
namespace {

using hbs::detail::descriptor;
using hbs::detail::system_error;

constexpr std::size_t piece_size = std::size_t{128} << 10U;
constexpr std::size_t held_stream_limit = std::size_t{32} << 20U;

descriptor open_or_standard(const std::string& path, int flags, int standard) {
  return path == "-" ? descriptor(::fcntl(standard, F_DUPFD_CLOEXEC, STDERR_FILENO + 1))
                     : descriptor(path, flags | O_NOCTTY);
}

void spare_keys(const std::string& real, const std::string& shown) {
  const auto info = hbs::detail::status_of(real);
  if (!info || !S_ISREG(info->st_mode)) return;
  const descriptor file(real, O_RDONLY);
  if (is_key_file(file) || starts_with(file, hbs::detail::partial_magic))
    throw failure("will not overwrite " + shown + ": it is a private key");
  if (std::cmp_less_equal(info->st_size, hbs::max_file_size) && file &&
      hbs::find_public_key(small_file(real).contents()).error() == hbs::status::private_key_given) {
    throw failure("will not overwrite " + shown + ": it is another tool's private key");
  }
  if (starts_with(file, hbs::detail::witness_magic))
    throw failure("will not overwrite " + shown + ": it is a key's witness");
  if (has_cache_magic(file)) throw failure("will not overwrite " + shown + ": it is a key's cache");
}

/// Writing nothing finds a descriptor that is not open for writing, and /dev/full.
bool accepts_writes(const descriptor& stream) {
  if (!stream || ::write(stream.get(), "", 0) < 0) return false;
  ::pollfd probe{stream.get(), POLLOUT, 0};
  const bool has_no_reader = ::poll(&probe, 1, 0) == 1 && (probe.revents & POLLERR) != 0;
  errno = EPIPE;
  return !has_no_reader;
}

/// In a sticky directory such as /tmp, only an owner may.
bool may_replace(const std::filesystem::path& path, const hbs::detail::file_status& file) {
  const auto folder = hbs::detail::status_of(path.parent_path());
  const ::uid_t user = ::geteuid();
  errno = EPERM;
  return !folder || (folder->st_mode & S_ISVTX) == 0 || user == 0 || user == file.st_uid ||
         user == folder->st_uid;
}

hbs::detail::new_file claim_public_file(const std::string& key) {
  if (key == "-") throw failure(key_must_be_a_file);
  for (const std::string& path : {key, key + ".pub"}) {
    if (hbs::detail::name_is_taken(path)) {
      throw failure(path + " already exists, and hbs never overwrites a key");
    }
  }
  static_cast<void>(value_of(hbs::detail::new_file::beside(key, 0600)));
  return value_of(hbs::detail::new_file::beside(key + ".pub", 0666));
}

}  // namespace

bool is_stream(const std::string& path) {
  const auto info = hbs::detail::status_of(path);
  return path == "-" || path == "/dev/stdout" || path == "/dev/stderr" ||
         path.starts_with("/dev/fd/") || path.starts_with("/proc/self/fd/") ||
         (info && !S_ISREG(info->st_mode) && !S_ISDIR(info->st_mode));
}

input_file::input_file(std::string path)
    : path_(std::move(path)), file_(open_or_standard(path_, O_RDONLY, STDIN_FILENO)) {
  if (!file_) throw failure(system_error("read", path_));
  piece_.resize(piece_size);
  if (!read_piece()) throw failure(error_);
}

bool input_file::read_piece() {
  const auto size = file_.read(piece_);
  if (!size) error_ = system_error("read", path_);
  filled_ = size.value_or(0);
  return size.has_value();
}

void input_file::make_repeatable() {
  if (filled_ < piece_.size()) return;
  const auto info = file_.status();
  if (info && S_ISREG(info->st_mode)) {
    start_ = ::lseek(file_.get(), 0, SEEK_CUR) - static_cast<::off_t>(filled_);
    return;
  }
  while (filled_ == piece_.size()) {
    if (filled_ >= held_stream_limit) {
      throw failure(path_ +
                    ": a search reads its message many times, so one of 32 MiB or more must be a "
                    "regular file");
    }
    piece_.resize(2 * filled_);
    const auto size = file_.read(hbs::byte_span(piece_).subspan(filled_));
    if (!size) throw failure(system_error("read", path_));
    filled_ += *size;
  }
}

bool input_file::rewind() {
  if (!start_) return true;
  if (::lseek(file_.get(), *start_, SEEK_SET) >= 0) return read_piece();
  error_ = system_error("read", path_);
  return false;
}

bool input_file::feed(hbs::function_ref<void(hbs::byte_view)> sink) {
  if (!rewind()) return false;
  for (;;) {
    sink(hbs::byte_view(piece_).first(filled_));
    if (filled_ < piece_.size()) return true;
    if (!read_piece()) return false;
  }
}

small_file::small_file(std::string path) : path_(std::move(path)), room_(hbs::max_file_size + 1) {
  const descriptor file = open_or_standard(path_, O_RDONLY, STDIN_FILENO);
  if (!file || !room_) throw failure(system_error("read", path_));
  const auto info = file.status();
  const bool is_large =
      info && S_ISREG(info->st_mode) && std::cmp_greater(info->st_size, hbs::max_file_size);
  const auto size = is_large ? room_.memory().size() : file.read(room_.memory());
  if (!size) throw failure(system_error("read", path_));
  if (*size > hbs::max_file_size)
    throw failure(hbs::detail::error_in(path_, hbs::status::file_too_large));
  size_ = *size;
}

small_file::~small_file() { hbs::detail::wipe(room_.memory().data(), size_); }

output_file::output_file(std::string path, std::size_t size) : path_(std::move(path)) {
  if (is_stream(path_)) {
    stream_ = open_or_standard(path_, O_WRONLY | O_APPEND, STDOUT_FILENO);
    if (!accepts_writes(stream_)) throw failure(system_error("write", path_));
    spare_keys("/proc/self/fd/" + std::to_string(stream_.get()), path_);
    return;
  }
  std::filesystem::path target = path_;
  if (const auto existing = hbs::detail::status_of(path_)) {
    if (S_ISDIR(existing->st_mode)) throw failure("cannot write " + path_ + ": it is a directory");
    spare_keys(path_, path_);
    target = std::filesystem::canonical(path_);
    if (!descriptor(path_, O_RDWR) || !may_replace(target, *existing))
      throw failure(system_error("write", path_));
  }
  whole_.emplace(value_of(hbs::detail::new_file::beside(target, 0666)));
  if (!whole_->file().allocate(size)) throw failure(system_error("write", path_));
}

bool output_file::is_terminal() const { return ::isatty(stream_.get()) != 0; }

void output_file::write(hbs::byte_view contents, hbs::detail::new_file::durability how) {
  if (whole_) {
    check(whole_->write(contents));
    check(whole_->replace(how));
  } else if (!stream_.write(contents)) {
    throw failure(system_error("write", path_));
  }
}

new_key_files::new_key_files(const std::string& key) : public_file_(claim_public_file(key)) {}

void new_key_files::write_public_key(const hbs::public_key& key) {
  const auto format =
      key.scheme() == hbs::family::lms ? hbs::key_format::raw : hbs::key_format::pem;
  hbs::host_error failed = public_file_.write(hbs::write_public_key(key, format)->view());
  if (!failed) failed = public_file_.publish();
  if (failed)
    throw failure(failed.message + "; the key is whole, and `hbs pubkey` can write this again");
}

void sync_together(const std::vector<std::string>& paths) {
  std::set<::dev_t> synced;
  for (const std::string& path : paths) {
    const auto info = hbs::detail::status_of(path);
    if (!info || !S_ISREG(info->st_mode) || !synced.insert(info->st_dev).second) continue;
    if (::syncfs(descriptor(path, O_RDONLY).get()) != 0) throw failure(system_error("sync", path));
  }
}

}  // namespace cli
