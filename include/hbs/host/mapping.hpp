// Mapped memory.
#pragma once

#include <sys/mman.h>
#include <unistd.h>

#include <cstddef>
#include <cstdint>
#include <utility>

#include "hbs/base/bytes.hpp"
#include "hbs/host/descriptor.hpp"

namespace hbs::inline HBS_ISA::detail {

class mapping {
 public:
  mapping() = default;

  /// Zeros, private to this process.
  explicit mapping(std::size_t size) : mapping(size, MAP_PRIVATE | MAP_ANONYMOUS, -1) {}
  /// A file. Writes reach it if `shared`.
  mapping(const descriptor& file, std::size_t size, bool shared)
      : mapping(size, shared ? MAP_SHARED : MAP_PRIVATE, file.get()) {}
  /// Zeros, which forked children share.
  static mapping shared_with_children(std::size_t size) {
    return {size, MAP_SHARED | MAP_ANONYMOUS, -1};
  }

  mapping(const mapping&) = delete;
  mapping& operator=(const mapping&) = delete;
  mapping(mapping&& other) noexcept : memory_(std::exchange(other.memory_, {})) {}
  mapping& operator=(mapping&& other) noexcept {
    std::swap(memory_, other.memory_);
    return *this;
  }
  ~mapping() {
    if (!memory_.empty()) ::munmap(memory_.data(), memory_.size());
  }

  explicit operator bool() const { return !memory_.empty(); }
  [[nodiscard]] byte_span memory() const { return memory_; }

 private:
  mapping(std::size_t size, int flags, int fd) {
    void* const address = ::mmap(nullptr, size, PROT_READ | PROT_WRITE, flags, fd, 0);
    if (address != MAP_FAILED) memory_ = {static_cast<std::uint8_t*>(address), size};
  }

  byte_span memory_;
};

/// Notices that it is now in a forked child. A process id can come round again, or be the same in
/// a new namespace, so it also keeps a page that the kernel clears on fork.
class fork_detector {
 public:
  fork_detector() {
    if (!page_) return;
    // Without it, on a kernel before 4.14, the process id is all there is.
    ::madvise(page_.memory().data(), page_.memory().size(), MADV_WIPEONFORK);
    page_.memory()[0] = 1;
  }

  [[nodiscard]] bool forked() const {
    return ::getpid() != owner_ || (page_ && page_.memory()[0] == 0);
  }

 private:
  ::pid_t owner_ = ::getpid();
  mapping page_{1};
};

}  // namespace hbs::inline HBS_ISA::detail
