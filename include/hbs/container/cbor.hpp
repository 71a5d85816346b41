// As much of CBOR (RFC 8949) as COSE needs.
#pragma once

#include "hbs/container/outcome.hpp"
#include "hbs/engine/checker.hpp"

namespace hbs::inline HBS_ISA::detail {

inline constexpr std::uint8_t cbor_null = 0xF6;

/// The major types, and one more for null.
enum class cbor_type : std::uint8_t {
  positive,
  negative,
  byte_string,
  text,
  array,
  map,
  tag,
  simple,
  null,
};

/// The start of an item, or all of it unless it is an array, a map or a tag.
struct cbor_head {
  /// A number, a length or a count, or else the most that fits. A negative number n has -1 - n.
  std::size_t value;
  const std::uint8_t* data;  ///< Where the bytes of a string start.
  cbor_type type;

  [[nodiscard]] HBS_INLINE bool is(cbor_type wanted, std::size_t number) const {
    return type == wanted && value == number;
  }
  [[nodiscard]] HBS_INLINE byte_view string() const { return {data, value}; }
};

/// A cursor, which keeps the first thing that was wrong. After a fault every item reads as zero.
/// To keep the code small, it has the last head that it read, and does not return one.
class cbor_reader {
 public:
  // NOLINTNEXTLINE(clang-analyzer-optin.cplusplus.UninitializedObject): `next` sets the head
  HBS_INLINE explicit cbor_reader(byte_view data) : at_(data.data()), end_(at_ + data.size()) {}

  [[nodiscard]] HBS_INLINE const cbor_head& head() const { return head_; }
  [[nodiscard]] HBS_INLINE container_fault fault() const { return fault_; }
  [[nodiscard]] HBS_INLINE bool failed() const { return fault_ != container_fault::none; }

  /// Whether a loop over `left` more items should go on.
  [[nodiscard]] HBS_INLINE bool has_more(std::size_t left) const { return left != 0 && !failed(); }

  HBS_NOINLINE void fail(container_fault why) {
    if (!failed()) fault_ = why;
    at_ = end_;
  }
  HBS_INLINE void require(bool holds, container_fault otherwise = container_fault::malformed) {
    if (!holds) fail(otherwise);
  }
  HBS_INLINE void require_end() { require_at(end_); }
  HBS_INLINE void require_at(const std::uint8_t* place) {
    require(at_ == place, container_fault::trailing_bytes);
  }

  /// Reads a head (RFC 8949 section 3), and passes the bytes of a string.
  HBS_NOINLINE cbor_type next() {
    const unsigned first = next_byte();
    std::size_t value = first % 32;
    if (value >= 24) {
      if (value >= 28)
        fail(value == 31 ? container_fault::indefinite_length : container_fault::malformed);
      unsigned size = 1U << value % 4;
      for (value = 0; size > 0; --size)
        value = (value > SIZE_MAX >> 8U ? SIZE_MAX : value << 8U) | next_byte();
    }
    head_ = {value, at_, first == cbor_null ? cbor_type::null : static_cast<cbor_type>(first / 32)};
    if (first / 64 == 1) {
      const auto left = static_cast<std::size_t>(end_ - at_);
      if (value > left) {
        fail(container_fault::malformed);
        head_.value = 0;
      }
      at_ += head_.value;
    }
    return head_.type;
  }

  /// Reads a head of this type, and returns its value.
  HBS_NOINLINE std::size_t take(cbor_type type) {
    require(next() == type);
    return head_.value = failed() ? 0 : head_.value;
  }

  /// Goes back to the start of the byte string just read, to read the CBOR that it wraps.
  HBS_INLINE void enter_string() { at_ = head_.data; }

  /// Reads a map's key, which is an integer or a text (RFC 9052 section 1.5). It must differ from
  /// those kept from the place `first` on, and is then kept too.
  HBS_NOINLINE void take_label(unsigned first) {
    const cbor_type type = next();
    require(type <= cbor_type::negative || type == cbor_type::text);
    for (; first < label_count_; ++first) {
      const cbor_head& other = labels_[first];
      if (!other.is(type, head_.value)) continue;
      std::size_t left = type == cbor_type::text ? other.value : 0;
      while (left != 0 && other.data[left - 1] == head_.data[left - 1]) --left;
      require(left != 0, container_fault::repeated_label);
    }
    if (label_count_ == labels_.size()) {
      fail(container_fault::too_many_labels);
    } else {
      labels_[label_count_++] = head_;
    }
  }
  HBS_INLINE void forget_labels() { label_count_ = 0; }

  /// Passes whatever is inside the item whose head was just read, and checks the keys of its maps.
  HBS_NOINLINE void pass_inside(unsigned depth = 1) {
    const cbor_type type = head_.type;
    if (type < cbor_type::array || type > cbor_type::tag) return;
    require(depth < max_cose_depth, container_fault::too_deep);
    const unsigned outer_labels = label_count_;
    for (std::size_t left = type == cbor_type::tag ? 1 : head_.value; has_more(left); --left) {
      if (type == cbor_type::map) take_label(outer_labels);
      next();
      pass_inside(depth + 1);
    }
    label_count_ = outer_labels;
  }

 private:
  HBS_NOINLINE unsigned next_byte() {
    if (at_ != end_) return *at_++;
    fail(container_fault::malformed);
    return 0;
  }

  const std::uint8_t* at_;
  const std::uint8_t* end_;
  container_fault fault_ = container_fault::none;
  cbor_head head_;
  unsigned label_count_ = 0;
  std::array<cbor_head, max_cose_labels> labels_;
};

/// Writes a head in its shortest form, as RFC 9052 section 9 asks.
HBS_NOINLINE inline void write_cbor_head(const message_sink& out, cbor_type type,
                                         std::uint64_t value) {
  bytes<9> room;
  const auto low = static_cast<std::uint32_t>(value);
  const auto high = static_cast<std::uint32_t>(value >> 32U);
  store_be(&room[1], high);
  store_be(&room[5], low);
  // The value takes 1, 2, 4 or 8 bytes, or none if it is below 24.
  const unsigned power = high != 0 ? 3 : unsigned{low > 0xFF} + unsigned{low > 0xFFFF};
  const bool is_tiny = high == 0 && low < 24;
  const byte_span head = byte_span(room).last(is_tiny ? 1 : 1 + (1U << power));
  head[0] =
      static_cast<std::uint8_t>(static_cast<unsigned>(type) * 32 + (is_tiny ? low : 24 + power));
  out(head);
}

HBS_NOINLINE inline void write_cbor_bytes(const message_sink& out, const byte_view& data) {
  write_cbor_head(out, cbor_type::byte_string, data.size());
  out(data);
}

}  // namespace hbs::inline HBS_ISA::detail
