// Mapped memory on Linux.
#pragma once

#include <sys/mman.h>

#include "hbs/base/bytes.hpp"
#include "hbs/host/os/linux/bus_errors.hpp"
#include "hbs/host/os/linux/descriptor.hpp"

namespace hbs::inline HBS_ISA::detail {

class mapping {
 public:
  mapping() = default;

  /// Zeros, private to this process.
  explicit mapping(std::size_t size) : mapping(size, MAP_PRIVATE | MAP_ANONYMOUS, -1) {}
  /// A file. Writes reach it if `shared`. Any part of it that is lost meanwhile reads as zeros.
  mapping(const descriptor& file, std::size_t size, bool shared)
      : mapping(size, shared ? MAP_SHARED : MAP_PRIVATE, file.get()) {
    if (!memory_.empty()) watch_ = bus_errors::survive_in(memory_);
  }
  /// Zeros, which forked children share.
  static mapping shared_with_children(std::size_t size) {
    return {size, MAP_SHARED | MAP_ANONYMOUS, -1};
  }

  mapping(const mapping&) = delete;
  mapping& operator=(const mapping&) = delete;
  mapping(mapping&& other) noexcept
      : memory_(std::exchange(other.memory_, {})), watch_(std::move(other.watch_)) {}
  mapping& operator=(mapping&& other) noexcept {
    std::swap(memory_, other.memory_);
    std::swap(watch_, other.watch_);
    return *this;
  }
  ~mapping() {
    watch_.reset();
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
  bus_errors::watch watch_;
};

}  // namespace hbs::inline HBS_ISA::detail
