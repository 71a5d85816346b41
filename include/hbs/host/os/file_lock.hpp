// A lock on a file, between processes.
#pragma once

#include <cerrno>
#include <filesystem>

#include "hbs/host/os/system.hpp"

namespace hbs::inline HBS_ISA::detail {

/// Waits for the lock, and holds it for its own lifetime, which must end before the file's.
class file_lock {
 public:
  file_lock(const descriptor& file, lock_kind kind)
      : file_(file.get()), held_(lock_file(file_, kind)) {}
  file_lock(const file_lock&) = delete;
  file_lock(file_lock&& other) noexcept
      : file_(other.file_), owner_(other.owner_), held_(std::exchange(other.held_, false)) {}
  file_lock& operator=(const file_lock&) = delete;
  file_lock& operator=(file_lock&&) = delete;
  ~file_lock() {
    // A forked child shares the lock, and must not release its parent's.
    if (held_ && process_id() == owner_) unlock_file(file_);
  }

  explicit operator bool() const { return held_; }

 private:
  descriptor::native file_;
  std::uint64_t owner_ = process_id();
  bool held_;
};

/// A lock on a name, for what has no file yet. It waits for the lock, and holds it for its
/// lifetime.
class name_lock {
 public:
  explicit name_lock(std::filesystem::path name) : name_(std::move(name)) {
    // The holder before this one may have removed the file that this one waited for.
    while (!held_) {
      file_ = open_lock_file(name_);
      if (!file_ || !lock_file(file_.get(), lock_kind::exclusive)) return;
      const auto opened = file_.status();
      const auto named = status_of(name_);
      if (!opened || (!named && errno != ENOENT)) return;
      held_ = named && named->identity == opened->identity;
    }
  }
  name_lock(const name_lock&) = delete;
  name_lock(name_lock&&) = delete;
  name_lock& operator=(const name_lock&) = delete;
  name_lock& operator=(name_lock&&) = delete;
  ~name_lock() {
    if (!held_) return;
    discard_lock_file(name_);
    unlock_file(file_.get());
  }

  explicit operator bool() const { return held_; }

 private:
  std::filesystem::path name_;
  descriptor file_;
  bool held_ = false;
};

}  // namespace hbs::inline HBS_ISA::detail
