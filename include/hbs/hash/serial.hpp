// The adapter that makes any update/finish hash a backend with one lane.
#pragma once

#include <tuple>

#include "hbs/base/bytes.hpp"
#include "hbs/base/secret.hpp"
#include "hbs/hash/input.hpp"
#include "hbs/hash/policy.hpp"

namespace hbs::inline HBS_ISA::detail {

template <std::size_t N>
HBS_INLINE void write_part(std::uint8_t* out, const bytes<N>& part) {
  copy(part, {out, N});
}

template <class Node>
HBS_INLINE void write_part(std::uint8_t* out, const borrowed<Node>& part) {
  write_part(out, *part.node);
}

template <std::size_t Size, class Number>
HBS_INLINE constexpr void write_part(std::uint8_t* out, const encoded<Size, Number>& part) {
  if constexpr (Size == 1) {
    *out = static_cast<std::uint8_t>(part.value);
  } else if constexpr (Size == 2) {
    store_be(out, static_cast<std::uint16_t>(part.value));
  } else {
    for (std::size_t i = 0; i + sizeof(Number) < Size; ++i) out[i] = 0;
    store_be(out + (Size - sizeof(Number)), part.value);
  }
}

template <class Part, class Head>
HBS_INLINE void write_part(std::uint8_t* out, const shared_head<Part, Head>& part) {
  write_part(out, part.part);
}

template <std::size_t I = 0, class... Parts>
HBS_INLINE void write_part(std::uint8_t* out, const joined<Parts...>& part) {
  using next = std::tuple_element_t<I, std::tuple<Parts...>>;
  write_part(out, std::get<I>(part.parts));
  if constexpr (I + 1 < sizeof...(Parts)) write_part<I + 1>(out + size_of<next>, part);
}

template <class Part>
HBS_INLINE constexpr bytes<size_of<Part>> text_of(const Part& part) {
  bytes<size_of<Part>> text{};
  write_part(text.data(), part);
  return text;
}

/// One hash computation, fed with parts.
template <class Context>
class serial_stream {
 public:
  HBS_INLINE serial_stream() = default;
  template <std::size_t Size>
  HBS_INLINE explicit serial_stream(const midstate<Context, Size>& start)
      : context_(start.saved, Size) {}

  template <class... Parts>
  HBS_INLINE void absorb(const Parts&... parts) {
    (absorb_one(parts), ...);
  }

  HBS_INLINE void update(byte_view data) { context_.update(data); }

  /// False if the hash engine failed. `out` is then zero: it may have held a secret input.
  [[nodiscard]] HBS_INLINE bool finish(byte_span out) {
    if constexpr (fallible_hash<Context>) {
      const bool finished = context_.finish(out);
      if (!finished) wipe(out.data(), out.size());
      return finished;
    } else {
      context_.finish(out);
      return true;
    }
  }

 private:
  template <std::size_t N>
  HBS_INLINE void absorb_one(const bytes<N>& part) {
    context_.update(byte_view(part));
  }

  template <class Node>
  HBS_INLINE void absorb_one(const borrowed<Node>& part) {
    absorb_one(*part.node);
  }

  template <class Part>
  HBS_INLINE void absorb_one(const Part& part) {
    bytes<size_of<Part>> written;
    write_part(written.data(), part);
    absorb_one(written);
  }

  Context context_;
};

/// Whether a copy of a stream goes on by itself. A context that has no `block_size` may be a
/// handle.
template <class Stream>
inline constexpr bool can_branch = true;
template <class Context>
inline constexpr bool can_branch<serial_stream<Context>> =
    std::is_trivially_copyable_v<Context> && requires { requires Context::block_size > 1; };

/// What the engine knows of a backend: it runs `width` hashes at once, each in a lane. Its numbers
/// and nodes hold one value for each lane. It is fastest if `crews` such groups take turns.
template <class T>
concept lane_set = T::width >= 1 && T::crews >= 1 && requires {
  typename T::number;
  typename T::template node<32>;
};

struct one_lane {
  static constexpr std::size_t width = 1;
  static constexpr std::size_t crews = 1;
  using number = std::uint32_t;
  template <std::size_t N>
  using node = bytes<N>;
};

}  // namespace hbs::inline HBS_ISA::detail
