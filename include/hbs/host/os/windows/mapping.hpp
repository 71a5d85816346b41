// Mapped memory on Windows.
#pragma once

#include "hbs/base/bytes.hpp"
#include "hbs/host/os/windows/descriptor.hpp"

namespace hbs::inline HBS_ISA::detail {

class mapping {
 public:
  mapping() = default;
  /// Zeros, private to this process.
  explicit mapping(std::size_t size) : mapping(INVALID_HANDLE_VALUE, size, true) {}
  /// A file. Writes reach it if `shared`.
  mapping(const descriptor& file, std::size_t size, bool shared)
      : mapping(file.get(), size, shared) {}

  mapping(const mapping&) = delete;
  mapping& operator=(const mapping&) = delete;
  mapping(mapping&& other) noexcept : memory_(std::exchange(other.memory_, {})) {}
  mapping& operator=(mapping&& other) noexcept {
    std::swap(memory_, other.memory_);
    return *this;
  }
  ~mapping() {
    if (!memory_.empty()) ::UnmapViewOfFile(memory_.data());
  }

  explicit operator bool() const { return !memory_.empty(); }
  [[nodiscard]] byte_span memory() const { return memory_; }

 private:
  mapping(HANDLE file, std::size_t size, bool shared) {
    const OVERLAPPED end = place_at(size);
    HANDLE section = ::CreateFileMappingW(file, nullptr, shared ? PAGE_READWRITE : PAGE_WRITECOPY,
                                          end.OffsetHigh, end.Offset, nullptr);
    if (!succeeded(section != nullptr ? TRUE : FALSE)) return;
    void* const address =
        ::MapViewOfFile(section, shared ? FILE_MAP_WRITE : FILE_MAP_COPY, 0, 0, size);
    if (succeeded(address != nullptr ? TRUE : FALSE))
      memory_ = {static_cast<std::uint8_t*>(address), size};
    ::CloseHandle(section);
  }

  byte_span memory_;
};

}  // namespace hbs::inline HBS_ISA::detail
