// Lays the parts of hash/input.hpp out as SHA-NI wants them: four words of one lane in a register.
//
// Every position is a constant, so a node that is not on a boundary costs a shuffle for each piece,
// and one that is costs nothing. Only numbers are transposed.
#pragma once

#include "hbs/hash/arch/x86/sha_ni.hpp"
#include "hbs/hash/input.hpp"

namespace hbs::inline HBS_ISA::detail {

/// The order for pick_bytes that moves `Size` bytes `Shift` places later in a quad of big-endian
/// words. They come from such a quad, or from plain bytes.
template <int Shift, int Size, bool FromWords>
inline constexpr quad byte_move = [] {
  std::array<std::uint32_t, 4> order{};
  for (unsigned to = 0; to < 16; ++to) {
    const int from = static_cast<int>(to ^ 3U) - Shift;
    const int index = from < 0 || from >= Size ? 0x80 : from ^ (FromWords ? 3 : 0);
    order[to / 4] |= static_cast<std::uint32_t>(index) << 8 * (to % 4);
  }
  return quad{{order[0], order[1], order[2], order[3]}};
}();

/// `Size` bytes of input in each of four lanes, of which the first `Skipped` are in a midstate.
template <std::size_t Size, std::size_t Skipped = 0>
class row_writer {
 public:
  /// With the padding.
  static constexpr std::size_t blocks = (Size - Skipped + 8) / 64 + 1;

  template <class... Parts>
  HBS_INLINE explicit row_writer(const Parts&... parts) {
    repeat<16 * blocks>([&](std::size_t i)
                            HBS_INLINE_LAMBDA { numbers_[i] = rows_[i / 4][i % 4] = quad{}; });
    write_all<0>(parts...);
  }

  /// FIPS 180-4 section 5.1.1.
  HBS_INLINE void pad() {
    write_number<Size - Skipped, 1>(quad::all(0x80));
    write_number<64 * blocks - 4, 4>(quad::all(8 * Size));
  }

  /// Words 4i to 4i + 3 of each lane.
  [[nodiscard]] HBS_INLINE quad_row row(std::size_t i) const {
    const quad* const words = &numbers_[4 * i];
    quad_row all = transpose(words[0], words[1], words[2], words[3]);
    repeat<4>([&](std::size_t lane) HBS_INLINE_LAMBDA { all[lane] = all[lane] | rows_[i][lane]; });
    return all;
  }

 private:
  template <std::size_t At, class Part, class... Rest>
  HBS_INLINE void write_all(const Part& part, const Rest&... rest) {
    if constexpr (compressed_size<Part> == 0) write<At>(part);
    if constexpr (sizeof...(Rest) != 0)
      write_all<At + size_of<Part> - compressed_size<Part>>(rest...);
  }

  template <std::size_t At, std::size_t I = 0, class... Parts>
  HBS_INLINE void write(const joined<Parts...>& all) {
    using next = std::tuple_element_t<I, std::tuple<Parts...>>;
    write<At>(std::get<I>(all.parts));
    if constexpr (I + 1 < sizeof...(Parts)) write<At + size_of<next>, I + 1>(all);
  }

  template <std::size_t At, class Node>
  HBS_INLINE void write(const borrowed<Node>& part) {
    write<At>(*part.node);
  }

  template <std::size_t At, class Part, class Head>
  HBS_INLINE void write(const shared_head<Part, Head>& part) {
    static_assert(At == 0);
    repeat<Head::rounds>([&](std::size_t i) HBS_INLINE_LAMBDA {
      rows_[i / 4][i % 4] = load_quad(&part.head->w[i / 4 * 4]);
    });
  }

  template <std::size_t At, std::size_t N>
  HBS_INLINE void write(const bytes<N>& same) {
    write_quads<At, N, false>([&](std::size_t i, std::size_t /*lane*/) HBS_INLINE_LAMBDA {
      return load_part_of_quad(&same[16 * i], N - 16 * i);
    });
  }

  template <std::size_t At, class Node>
    requires requires { Node::rows; }
  HBS_INLINE void write(const Node& node) {
    write_quads<At, Node::size, true>([&](std::size_t i, std::size_t lane)
                                          HBS_INLINE_LAMBDA { return node.rows[i][lane]; });
  }

  template <std::size_t At, class Node>
  HBS_INLINE void write(const masked<Node>& part) {
    write_quads<At, Node::size, true>([&](std::size_t i, std::size_t lane) HBS_INLINE_LAMBDA {
      return part.node->rows[i][lane] ^ part.mask->rows[i][lane];
    });
  }

  template <std::size_t At, std::size_t N>
  HBS_INLINE void write(const encoded<N, per_lane>& part) {
    write_number<At, N>(quad::load(part.value.base) + part.value.offset);
  }

  template <std::size_t At, std::size_t N>
  HBS_INLINE void write(const encoded<N, std::uint32_t>& part) {
    constexpr auto tail = lesser<std::size_t>(N, 4);
    write_number<At + N - tail, tail>(quad::all(part.value));
  }

  template <std::size_t At, std::size_t N>
  HBS_INLINE void write(const encoded<N, std::uint64_t>& part) {
    write<At>(be<N - 4>(static_cast<std::uint32_t>(part.value >> 32U)));
    write<At + N - 4>(be<4>(static_cast<std::uint32_t>(part.value)));
  }

  /// The low `N` bytes of each lane's number.
  template <std::size_t At, unsigned N>
  HBS_INLINE void write_number(const quad& numbers) {
    constexpr unsigned used = At % 4;
    const quad front = numbers << 8 * (4 - N);
    numbers_[At / 4] = numbers_[At / 4] | front >> 8 * used;
    if constexpr (used + N > 4) numbers_[At / 4 + 1] = front << 8 * (4 - used);
  }

  /// `N` bytes of each lane, of which `source(i, lane)` gives sixteen at a time.
  template <std::size_t At, std::size_t N, bool AreWords, std::size_t I = 0, class Source>
  HBS_INLINE void write_quads(const Source& source) {
    constexpr std::size_t row = At / 16 + I;
    constexpr int shift = At % 16;
    constexpr int size = lesser<std::size_t>(N - 16 * I, 16);
    repeat<4>([&](std::size_t lane) HBS_INLINE_LAMBDA {
      quad piece = source(I, lane);
      if constexpr (shift + size > 16)
        rows_[row + 1][lane] = pick_bytes(piece, byte_move<shift - 16, size, AreWords>);
      if constexpr (shift != 0 || size != 16 || !AreWords)
        piece = pick_bytes(piece, byte_move<shift, size, AreWords>);
      rows_[row][lane] = rows_[row][lane] | piece;
    });
    if constexpr (16 * (I + 1) < N) write_quads<At, N, AreWords, I + 1>(source);
  }

  std::array<quad_row, 4 * blocks> rows_;
  std::array<quad, 16 * blocks> numbers_;  ///< One word of each lane.
};

}  // namespace hbs::inline HBS_ISA::detail
