// The parts that a hash input is made of. A scheme lists them once; hash/serial.hpp then turns
// them into bytes, and hash/arch/lanes.hpp into transposed words.
#pragma once

#include <tuple>

#include "hbs/base/bytes.hpp"

namespace hbs::inline HBS_ISA::detail {

inline constexpr std::size_t max_lanes = 32;
using lane_numbers = std::array<std::uint32_t, max_lanes>;

inline constexpr lane_numbers lane_zeros{};
inline constexpr lane_numbers lane_positions = [] {
  lane_numbers positions{};
  for (std::uint32_t i = 0; i < max_lanes; ++i) positions[i] = i;
  return positions;
}();

/// A number that may differ from lane to lane: base[lane] + offset.
struct per_lane {
  constexpr per_lane(std::uint32_t same) : base(lane_zeros.data()), offset(same) {}
  /// There must be a number for each lane of the backend.
  template <std::size_t Lanes>
  constexpr per_lane(const std::array<std::uint32_t, Lanes>& numbers, std::uint32_t add)
      : base(numbers.data()), offset(add) {}
  constexpr per_lane operator+(std::uint32_t more) const {
    per_lane sum = *this;
    sum.offset += more;
    return sum;
  }

  const std::uint32_t* base;
  std::uint32_t offset;
};

/// A number in `Size` big-endian bytes: u32str and its kin in RFC 8554, toByte in RFC 8391.
template <std::size_t Size, class Number>
struct encoded {
  Number value;
};

template <std::size_t Size, class Number>
HBS_INLINE constexpr encoded<Size, Number> be(Number value) {
  return {value};
}

/// A byte string, or one for each lane, that lives elsewhere.
template <class Node>
struct borrowed {
  const Node* node;
};

template <class Node>
HBS_INLINE borrowed<Node> borrow(const Node& node) {
  return {&node};
}

/// The exclusive or of two nodes in lanes.
template <class Node>
struct masked {
  const Node* node;
  const Node* mask;
};

/// The part `node` xor `mask`. The mask is used up.
template <class Node>
HBS_INLINE masked<Node> under_mask(const Node& node, Node& mask) {
  return {&node, &mask};
}

template <std::size_t N>
HBS_INLINE const bytes<N>& under_mask(const bytes<N>& node, bytes<N>& mask) {
  for (std::size_t i = 0; i < N; i += sizeof(std::size_t)) {
    std::size_t a = 0;
    std::size_t b = 0;
    std::memcpy(&a, &mask[i], sizeof a);
    std::memcpy(&b, &node[i], sizeof b);
    a ^= b;
    std::memcpy(&mask[i], &a, sizeof a);
  }
  return mask;
}

/// Parts one after another.
template <class... Parts>
struct joined {
  std::tuple<Parts...> parts;
};

template <class... Parts>
HBS_INLINE joined<Parts...> join(const Parts&... parts) {
  return {{parts...}};
}

/// As the first part of an input: what a context saved after `Size` bytes, in whole blocks.
template <class Context, std::size_t Size>
struct midstate {
  decltype(std::declval<const Context&>().save()) saved;
};

/// At the start of an input, or after its midstate: a part that many inputs share, and the work on
/// it that a context's `head` has done in advance. Lanes take up from there.
template <class Part, class Head>
struct shared_head {
  Part part;
  const Head* head;
};

/// The length of a part in bytes.
template <class Part>
inline constexpr std::size_t size_of = Part::size;
template <std::size_t N>
inline constexpr std::size_t size_of<bytes<N>> = N;
template <std::size_t Size, class Number>
inline constexpr std::size_t size_of<encoded<Size, Number>> = Size;
template <class Node>
inline constexpr std::size_t size_of<borrowed<Node>> = size_of<Node>;
template <class Node>
inline constexpr std::size_t size_of<masked<Node>> = size_of<Node>;
template <class... Parts>
inline constexpr std::size_t size_of<joined<Parts...>> = (size_of<Parts> + ...);
template <class Context, std::size_t Size>
inline constexpr std::size_t size_of<midstate<Context, Size>> = Size;
template <class Part, class Head>
inline constexpr std::size_t size_of<shared_head<Part, Head>> = size_of<Part>;

/// How many of its bytes are already compressed.
template <class Part>
inline constexpr std::size_t compressed_size = 0;
template <class Context, std::size_t Size>
inline constexpr std::size_t compressed_size<midstate<Context, Size>> = Size;

}  // namespace hbs::inline HBS_ISA::detail
