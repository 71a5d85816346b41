// An open file on Linux.
#pragma once

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <optional>

#include "hbs/base/bytes.hpp"
#include "hbs/host/os/system_types.hpp"

namespace hbs::inline HBS_ISA::detail {

template <class Call>
auto retry_interrupted(const Call& call) {
  auto outcome = call();
  while (outcome < 0 && errno == EINTR) outcome = call();
  return outcome;
}

inline file_status status_from(const struct ::stat& info) {
  return {.identity = {info.st_dev, info.st_ino},
          .size = static_cast<std::uint64_t>(info.st_size),
          .names = info.st_nlink,
          .written = static_cast<std::uint64_t>(info.st_mtim.tv_sec) * 1'000'000'000U +
                     static_cast<std::uint64_t>(info.st_mtim.tv_nsec),
          .is_regular = S_ISREG(info.st_mode),
          .is_folder = S_ISDIR(info.st_mode),
          .is_pipe = S_ISFIFO(info.st_mode),
          .is_disk = S_ISBLK(info.st_mode),
          .has_holes = std::int64_t{512} * info.st_blocks < info.st_size,
          .is_ours = info.st_uid == ::geteuid(),
          .is_open_to_others = (info.st_mode & 077U) != 0};
}

}  // namespace hbs::inline HBS_ISA::detail

namespace hbs::inline HBS_ISA::os {

/// An open file, which is closed when the object is destroyed. It can be moved but not copied. A
/// call that fails leaves its reason in `errno`.
class descriptor {
 public:
  /// The system's own handle: a file descriptor on Linux, and a `HANDLE` on Windows.
  using native = int;

  /// Makes a descriptor that has no file.
  descriptor() = default;
  /// Opens a file that exists. The descriptor is false if that fails.
  descriptor(const std::filesystem::path& path, open_mode mode)
      : descriptor(path, flags_for(mode), 0) {}

  /// Opens a file with the flags and the mode of `open(2)`, and adds `O_CLOEXEC`. Only Linux has
  /// this overload.
  descriptor(const std::filesystem::path& path, int flags, ::mode_t mode)
      : fd_(detail::retry_interrupted(
            [&] { return ::open(path.c_str(), flags | O_CLOEXEC, mode); })) {
    // In a process that closed its standard streams, a message must not land in a key.
    if (fd_ >= 0 && fd_ <= STDERR_FILENO) *this = duplicate(fd_);
  }

  /// Returns a second descriptor for an open file, which shares its position and its lock. The
  /// result is false if that fails.
  static descriptor duplicate(native other) {
    descriptor made;
    made.fd_ = ::fcntl(other, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    return made;
  }

  descriptor(const descriptor&) = delete;
  descriptor& operator=(const descriptor&) = delete;
  /// Takes over the file of `other`.
  descriptor(descriptor&& other) noexcept : fd_(std::exchange(other.fd_, -1)) {}
  /// Swaps the files of the two descriptors.
  descriptor& operator=(descriptor&& other) noexcept {
    std::swap(fd_, other.fd_);
    return *this;
  }
  /// Closes the file.
  ~descriptor() {
    const int reason = errno;
    if (fd_ >= 0) ::close(fd_);
    errno = reason;
  }

  /// Returns whether a file is open.
  explicit operator bool() const { return fd_ >= 0; }
  /// Returns the system's handle, which this object still owns.
  [[nodiscard]] native get() const { return fd_; }

  /// Returns the file's status, or nothing if that fails.
  [[nodiscard]] std::optional<file_status> status() const {
    struct ::stat info{};
    if (fd_ < 0 || ::fstat(fd_, &info) != 0) return std::nullopt;
    return detail::status_from(info);
  }

  /// Reads until `out` is full or the file ends, and returns the number of bytes, or nothing if
  /// that fails. It starts at `offset`, or without one at the current position.
  ///
  /// Do not mix calls with and without an offset on one file, since on Windows an offset moves the
  /// position.
  [[nodiscard]] std::optional<std::size_t> read(byte_span out,
                                                std::optional<std::uint64_t> offset = {}) const {
    return detail::transfer(out.size(), [&](std::size_t done) {
      return offset
                 ? ::pread(fd_, &out[done], out.size() - done, static_cast<::off_t>(*offset + done))
                 : ::read(fd_, &out[done], out.size() - done);
    });
  }

  /// Writes all of `in` at `offset`, or without one at the current position. It returns whether it
  /// could.
  [[nodiscard]] bool write(byte_view in, std::optional<std::uint64_t> offset = {}) const {
    const auto some = [&](std::size_t done) {
      return offset
                 ? ::pwrite(fd_, &in[done], in.size() - done, static_cast<::off_t>(*offset + done))
                 : ::write(fd_, &in[done], in.size() - done);
    };
    return detail::transfer(in.size(), some) == in.size();
  }

  /// Takes the disk space for `size` bytes now, so that a later write does not find the disk full.
  /// It returns whether it could.
  [[nodiscard]] bool allocate(std::size_t size) const {
    do {
      errno = ::posix_fallocate(fd_, 0, static_cast<::off_t>(size));
    } while (errno == EINTR);
    return errno == 0 || (errno == EOPNOTSUPP && touch_blocks(size));
  }

  /// Makes the file's contents durable, and returns whether it could. Never retry it: after a
  /// failure, a second sync can succeed without the data.
  [[nodiscard]] bool sync_data() const { return ::fdatasync(fd_) == 0; }
  /// Does what `sync_data` does, and makes all the file's metadata durable too.
  [[nodiscard]] bool sync_all() const { return ::fsync(fd_) == 0; }

 private:
  /// For a file system that cannot allocate. glibc does this itself, and musl does not.
  [[nodiscard]] bool touch_blocks(std::size_t size) const {
    constexpr std::size_t step = 512;
    for (std::size_t from = 0; from < size; from += step) {
      const std::size_t at = detail::lesser(from + step, size) - 1;
      bytes<1> last{};
      if (!read(last, at) || (last[0] == 0 && !write(last, at))) return false;
    }
    return true;
  }

  static int flags_for(open_mode mode) {
    switch (mode) {
      case open_mode::read: return O_RDONLY | O_NONBLOCK;
      case open_mode::update: return O_RDWR | O_NONBLOCK;
      case open_mode::update_unless_link: return O_RDWR | O_NONBLOCK | O_NOFOLLOW;
      case open_mode::read_stream: return O_RDONLY | O_NOCTTY;
      case open_mode::read_and_append: return O_RDWR | O_NONBLOCK | O_APPEND | O_NOCTTY;
      default: return O_WRONLY | O_APPEND | O_NOCTTY;
    }
  }

  int fd_ = -1;
};

}  // namespace hbs::inline HBS_ISA::os

namespace hbs::inline HBS_ISA::detail {

/// Whole, aligned blocks, past the page cache: after a failed sync, that can show data which the
/// disk never got.
class uncached_file {
 public:
  explicit uncached_file(descriptor file) : file_(std::move(file)), direct_(set_direct(true)) {}

  [[nodiscard]] const descriptor& file() const { return file_; }

  /// If the file is too short, errno is zero.
  bool read(byte_span out, std::uint32_t offset) {
    if (!direct_) drop_cache();
    return attempt([&] { return file_.read(out, offset) == out.size(); });
  }

  bool write(byte_view in, std::uint32_t offset) {
    return attempt([&] { return file_.write(in, offset); });
  }

 private:
  [[nodiscard]] bool set_direct(bool on) const {
    return ::fcntl(file_.get(), F_SETFL, on ? O_DIRECT : 0) == 0;
  }

  /// Drops the whole file. The kernel may cache it in pieces larger than a block, and keeps any
  /// piece that it is asked to drop only a part of.
  void drop_cache() const { ::posix_fadvise(file_.get(), 0, 0, POSIX_FADV_DONTNEED); }

  /// Some file systems accept O_DIRECT, and then refuse every transfer.
  template <class Move>
  bool attempt(const Move& move) {
    errno = 0;
    if (move()) return true;
    if (!direct_ || errno != EINVAL || !set_direct(false)) return false;
    direct_ = false;
    drop_cache();
    return move();
  }

  descriptor file_;
  bool direct_;
};

/// A flock. Unlike an fcntl lock, it does not vanish when some other descriptor of the file is
/// closed.
[[nodiscard]] inline bool lock_file(descriptor::native file, lock_kind kind) {
  const int how = (kind == lock_kind::shared ? LOCK_SH : LOCK_EX) |
                  (kind == lock_kind::exclusive_or_fail ? LOCK_NB : 0);
  return retry_interrupted([&] { return ::flock(file, how); }) == 0;
}

inline void unlock_file(descriptor::native file) { ::flock(file, LOCK_UN); }

}  // namespace hbs::inline HBS_ISA::detail
