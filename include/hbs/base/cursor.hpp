// Cursors that read and write wire formats from front to back.
#pragma once

#include "hbs/base/bytes.hpp"

namespace hbs::inline HBS_ISA {

/// Bytes that need not be in memory, such as those of an external flash chip. `size()` returns
/// their count. `read(offset, out)` fills `out` and returns whether it could; it is never asked for
/// anything past `size()`.
template <class Source>
concept byte_source = requires(Source source, std::size_t offset, byte_span out) {
  { source.size() } -> std::convertible_to<std::size_t>;
  { source.read(offset, out) } -> std::same_as<bool>;
};

namespace detail {

struct memory_source {
  byte_view data;

  [[nodiscard]] std::size_t size() const { return data.size(); }
  [[nodiscard]] HBS_INLINE bool read(std::size_t offset, byte_span out) const {
    std::memcpy(out.data(), data.data() + offset, out.size());
    return true;
  }
};

/// Writes into a buffer that the caller has sized for the format.
class writer {
 public:
  explicit writer(byte_span out) : rest_(out) {}

  byte_span take(std::size_t size) {
    HBS_ASSERT(size <= rest_.size());
    const byte_span taken = rest_.first(size);
    rest_ = rest_.subspan(size);
    return taken;
  }

  void write(byte_view data) { copy(data, take(data.size())); }
  void u32(std::uint32_t value) { store_be(take(4).data(), value); }

  /// A big-endian integer of 1 to 8 bytes.
  void number(std::uint64_t value, std::size_t size) {
    bytes<8> encoded;
    store_be(encoded.data(), value);
    write(byte_view(encoded).last(size));
  }

 private:
  byte_span rest_;
};

}  // namespace detail
}  // namespace hbs::inline HBS_ISA

namespace hbs::shared_detail {

/// A read that fails, or that would pass the end, gives zeros and leaves the cursor failed.
template <byte_source Source = detail::memory_source>
class reader {
 public:
  HBS_PER_ISA explicit reader(Source source) : source_(source) {}
  HBS_PER_ISA explicit reader(byte_view data)
    requires std::same_as<Source, detail::memory_source>
      : source_{data} {}

  HBS_INLINE void read(byte_span out) { read_into(out.data(), out.size()); }

  HBS_PER_ISA std::uint32_t u32() {
    bytes<4> encoded;
    read(encoded);
    return detail::load_be<std::uint32_t>(encoded.data());
  }

  /// A big-endian integer of 1 to 8 bytes.
  HBS_PER_ISA std::uint64_t number(std::size_t size) {
    HBS_ASSERT(size <= 8);
    bytes<8> encoded{};
    read(byte_span(encoded).last(size));
    return detail::load_be<std::uint64_t>(encoded.data());
  }

  HBS_PER_ISA void seek(std::size_t offset) {
    offset_ = detail::lesser<std::size_t>(offset, source_.size());
  }
  [[nodiscard]] HBS_PER_ISA std::size_t offset() const { return offset_; }
  [[nodiscard]] HBS_PER_ISA std::size_t remaining() const { return source_.size() - offset_; }
  [[nodiscard]] HBS_PER_ISA bool failed() const { return failed_; }

 private:
  HBS_PER_ISA void read_into(std::uint8_t* out, std::size_t size) {
    if (size <= remaining() && source_.read(offset_, byte_span(out, size))) {
      offset_ += size;
    } else {
      std::memset(out, 0, size);
      failed_ = true;
    }
  }

  Source source_;
  std::size_t offset_ = 0;
  bool failed_ = false;
};

}  // namespace hbs::shared_detail
