// Four lanes of SHA-NI. A lane's node stays in the order of its own words from one hash to the
// next, so nothing along a chain is transposed.
#pragma once

#include "hbs/hash/arch/sha256_head.hpp"
#include "hbs/hash/arch/x86/row_writer.hpp"
#include "hbs/hash/head.hpp"

namespace hbs::inline HBS_ISA::detail {

class row_stream;

/// An N-byte node in each lane, as big-endian words. `rows[i]` has words 4i to 4i + 3 of each.
template <std::size_t N>
struct row_node {
  using stream = row_stream;
  static constexpr std::size_t size = N;
  static constexpr std::size_t quads = (N + 15) / 16;
  static_assert(N % 8 == 0);

  HBS_INLINE void set(std::size_t lane, const bytes<N>& value) {
    repeat<quads>([&](std::size_t i) HBS_INLINE_LAMBDA {
      rows[i][lane] = swap_bytes(load_part_of_quad(&value[16 * i], N - 16 * i));
    });
  }

  HBS_INLINE void get(std::size_t lane, bytes<N>& value) const {
    repeat<quads>([&](std::size_t i) HBS_INLINE_LAMBDA {
      const quad text = swap_bytes(rows[i][lane]);
      std::memcpy(&value[16 * i], &text, lesser<std::size_t>(N - 16 * i, 16));
    });
  }

  HBS_INLINE void set(std::size_t lane, const row_node& from, std::size_t from_lane) {
    repeat<quads>([&](std::size_t i)
                      HBS_INLINE_LAMBDA { rows[i][lane] = from.rows[i][from_lane]; });
  }

  std::array<quad_row, quads> rows;
};

/// One hash computation in each lane. It is to a row_node what lane_stream is to a lane_node.
class row_stream {
  using states = std::array<sha_ni_state, 4>;

 public:
  template <class... Parts>
  void absorb(const Parts&... parts) {
    constexpr std::size_t size = size_of<joined<Parts...>>;
    const row_writer<size> input(parts...);
    repeat<(size + 15) / 16>([&](std::size_t i) HBS_INLINE_LAMBDA {
      quad_row text = input.row(i);
      repeat<4>([&](std::size_t lane) HBS_INLINE_LAMBDA { text[lane] = swap_bytes(text[lane]); });
      append(text, lesser<std::size_t>(size - 16 * i, 16));
    });
  }

  /// The same bytes in every lane.
  void update(byte_view same) {
    for (; same.size() >= 16; same = same.subspan(16)) append(all(load_quad(same.data())), 16);
    bytes<16> rest{};
    copy(same, rest);
    append(all(load_quad(rest.data())), same.size());
  }

  template <std::size_t N>
  bool finish(row_node<N>& out) {
    const std::uint64_t bits = 8 * length_;
    append(all(quad{{0x80}}), 1);
    while (length_ % 64 != 56) append({}, lesser<std::size_t>((56 - length_) % 64, 16));
    absorb(be<8>(bits));
    give(hashes_, out);
    return true;
  }

  /// A whole input at once.
  template <std::size_t N, class First, class... Parts>
  HBS_INLINE static void hash(row_node<N>& out, const First& first, const Parts&... parts) {
    using layout = row_writer<size_of<joined<First, Parts...>>, compressed_size<First>>;
    layout input(first, parts...);
    input.pad();
    const auto block = [&](std::size_t i) HBS_INLINE_LAMBDA {
      return std::array{input.row(4 * i), input.row(4 * i + 1), input.row(4 * i + 2),
                        input.row(4 * i + 3)};
    };
    states hashes;
    if constexpr (starts_with_head<First, Parts...>) {
      const auto& head = *head_of(first, parts...);
      constexpr std::size_t done = std::remove_cvref_t<decltype(head)>::rounds;
      hashes = all(sha_ni_state::of(head.start));
      const quad abcd = load_quad(&head.v[done % 8]);
      const quad efgh = load_quad(&head.v[4 - done % 8]);
      compress<done / 4>(hashes, all(sha_ni_state::of(abcd, efgh)), block(0));
    } else if constexpr (compressed_size<First> != 0) {
      hashes = all(sha_ni_state::of(first.saved.state));
      compress<0>(hashes, hashes, block(0));
    } else {
      hashes = all(sha_ni_state::of(sha256_spec::initial));
      compress<0>(hashes, hashes, block(0));
    }
    repeat<layout::blocks - 1>(
        [&](std::size_t i) HBS_INLINE_LAMBDA { compress<0>(hashes, hashes, block(i + 1)); });
    give(hashes, out);
  }

 private:
  template <class T>
  HBS_INLINE static std::array<T, 4> all(const T& same) {
    return {same, same, same, same};
  }

  /// `from` is what the first `Done` quads of the block have made of `hashes`.
  template <std::size_t Done>
  HBS_INLINE static void compress(states& hashes, const states& from,
                                  const std::array<quad_row, 4>& block) {
    states s = from;
    sha_ni_four_streams<Done>(s, block);
    repeat<4>([&](std::size_t lane) HBS_INLINE_LAMBDA { hashes[lane] = hashes[lane] + s[lane]; });
  }

  template <std::size_t N>
  HBS_INLINE static void give(const states& hashes, row_node<N>& out) {
    repeat<4>([&](std::size_t lane) HBS_INLINE_LAMBDA {
      const std::array digest = hashes[lane].in_order();
      repeat<row_node<N>::quads>([&](std::size_t i)
                                     HBS_INLINE_LAMBDA { out.rows[i][lane] = digest[i]; });
    });
  }

  /// Takes the first `size` bytes of each lane's `text`.
  HBS_INLINE void append(const quad_row& text, std::size_t size) {
    const std::size_t used = length_ % 64;
    repeat<4>([&](std::size_t lane)
                  HBS_INLINE_LAMBDA { std::memcpy(&pending_[lane][used], &text[lane], 16); });
    length_ += size;
    if (used + size >= 64) compress_pending();
  }

  HBS_NOINLINE void compress_pending() {
    std::array<quad_row, 4> block;
    repeat<16>([&](std::size_t at) HBS_INLINE_LAMBDA {
      block[at / 4][at % 4] = swap_bytes(load_quad(&pending_[at % 4][at / 4 * 16]));
    });
    compress<0>(hashes_, hashes_, block);
    for (auto& text : pending_) std::memcpy(text.data(), &text[64], 16);
  }

  states hashes_ = all(sha_ni_state::of(sha256_spec::initial));
  std::array<bytes<64 + 16>, 4> pending_;  ///< A block, and what has run over its end.
  std::uint64_t length_ = 0;
};

/// A lane_set.
struct sha_ni_lanes {
  static constexpr std::size_t width = 4;
  static constexpr std::size_t crews = 2;
  static constexpr cpu_features needs = cpu_sha_ni;
  static constexpr std::size_t min_jobs = 2;
  using number = per_lane;
  template <std::size_t N>
  using node = row_node<N>;
};

}  // namespace hbs::inline HBS_ISA::detail
