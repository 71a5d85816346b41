// An open file, and the system calls on it with their retries.
#pragma once

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstddef>
#include <filesystem>
#include <optional>
#include <utility>

#include "hbs/base/bytes.hpp"

namespace hbs::inline HBS_ISA::detail {

template <class Call>
auto retry_interrupted(const Call& call) {
  auto outcome = call();
  while (outcome < 0 && errno == EINTR) outcome = call();
  return outcome;
}

using file_status = struct ::stat;

inline bool same_file(const file_status& a, const file_status& b) {
  return a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

/// Follows links. A failure leaves its reason in errno, as all of the calls below do.
inline std::optional<file_status> status_of(const std::filesystem::path& path) {
  file_status info{};
  return ::stat(path.c_str(), &info) == 0 ? std::optional(info) : std::nullopt;
}

class descriptor {
 public:
  descriptor() = default;
  explicit descriptor(int fd) : fd_(fd) {}
  descriptor(const std::filesystem::path& path, int flags, ::mode_t mode = 0)
      : fd_(retry_interrupted([&] { return ::open(path.c_str(), flags | O_CLOEXEC, mode); })) {
    // In a process that closed its standard streams, a message must not land in a key.
    if (fd_ >= 0 && fd_ <= STDERR_FILENO) {
      const descriptor low(fd_);
      fd_ = ::fcntl(low.get(), F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    }
  }
  descriptor(const descriptor&) = delete;
  descriptor& operator=(const descriptor&) = delete;
  descriptor(descriptor&& other) noexcept : fd_(std::exchange(other.fd_, -1)) {}
  descriptor& operator=(descriptor&& other) noexcept {
    std::swap(fd_, other.fd_);
    return *this;
  }
  ~descriptor() {
    const int reason = errno;
    if (fd_ >= 0) ::close(fd_);
    errno = reason;
  }

  explicit operator bool() const { return fd_ >= 0; }
  [[nodiscard]] int get() const { return fd_; }

  [[nodiscard]] std::optional<file_status> status() const {
    file_status info{};
    return fd_ >= 0 && ::fstat(fd_, &info) == 0 ? std::optional(info) : std::nullopt;
  }

  /// Reads from `offset`, or from the current position, until `out` is full or the file ends.
  [[nodiscard]] std::optional<std::size_t> read(byte_span out,
                                                std::optional<::off_t> offset = {}) const {
    return transfer(out.size(), [&](std::size_t done) {
      return offset
                 ? ::pread(fd_, &out[done], out.size() - done, *offset + static_cast<::off_t>(done))
                 : ::read(fd_, &out[done], out.size() - done);
    });
  }

  [[nodiscard]] bool write(byte_view in, std::optional<::off_t> offset = {}) const {
    return in.size() == transfer(in.size(), [&](std::size_t done) {
             return offset ? ::pwrite(fd_, &in[done], in.size() - done,
                                      *offset + static_cast<::off_t>(done))
                           : ::write(fd_, &in[done], in.size() - done);
           });
  }

  /// Takes the disk space for `size` bytes now, so that a later write does not find it full.
  [[nodiscard]] bool allocate(std::size_t size) const {
    do {
      errno = ::posix_fallocate(fd_, 0, static_cast<::off_t>(size));
    } while (errno == EINTR);
    return errno == 0;
  }

  /// Never retried: after a failure, a second sync can succeed without the data.
  [[nodiscard]] bool sync_data() const { return ::fdatasync(fd_) == 0; }
  [[nodiscard]] bool sync_all() const { return ::fsync(fd_) == 0; }

 private:
  template <class Call>
  static std::optional<std::size_t> transfer(std::size_t size, const Call& call) {
    std::size_t done = 0;
    while (done < size) {
      const ::ssize_t moved = retry_interrupted([&] { return call(done); });
      if (moved < 0) return std::nullopt;
      if (moved == 0) break;
      done += static_cast<std::size_t>(moved);
    }
    return done;
  }

  int fd_ = -1;
};

/// Waits for a flock, and holds it for its own lifetime. Unlike an fcntl lock, it does not vanish
/// when some other descriptor of the file is closed.
class file_lock {
 public:
  file_lock(const descriptor& file, int kind)
      : fd_(file.get()), held_(retry_interrupted([&] { return ::flock(fd_, kind); }) == 0) {}
  file_lock(const file_lock&) = delete;
  file_lock(file_lock&& other) noexcept
      : fd_(other.fd_), owner_(other.owner_), held_(std::exchange(other.held_, false)) {}
  file_lock& operator=(const file_lock&) = delete;
  file_lock& operator=(file_lock&&) = delete;
  ~file_lock() {
    // A forked child shares the lock, and must not release its parent's.
    if (held_ && ::getpid() == owner_) ::flock(fd_, LOCK_UN);
  }

  explicit operator bool() const { return held_; }

 private:
  int fd_;
  ::pid_t owner_ = ::getpid();
  bool held_;
};

}  // namespace hbs::inline HBS_ISA::detail
