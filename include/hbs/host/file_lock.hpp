// A lock on a file, between processes.
#pragma once

#include <cstdint>
#include <utility>

#include "hbs/host/system.hpp"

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

}  // namespace hbs::inline HBS_ISA::detail
