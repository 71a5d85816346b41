// Moves jobs into AVX-512 lanes and out of them, with no loop over the lanes.
#pragma once

#include <bit>

#include "hbs/hash/arch/lanes.hpp"
#include "hbs/hash/arch/x86/avx512_columns.hpp"
#include "hbs/hash/policy.hpp"

namespace hbs::inline HBS_ISA::detail {

/// Up to `Capacity` jobs wait in a line, already transposed. So any set of lanes can swap its
/// finished jobs for the next ones by two permutations of each word. The finished jobs take the
/// places that have been freed at the front of the line.
///
/// A job is a node, a stretch of steps, and `Labels` numbers that go with it into its lane.
template <class Kernel, std::size_t N, std::size_t Labels, std::size_t Capacity>
class avx512_conveyor {
  using node = bytes<N>;
  using lane_mask = std::uint16_t;
  using numbers = std::array<std::uint32_t, Kernel::vector::width>;
  static constexpr std::size_t width = Kernel::vector::width;

  // The rows of the line. Those that a finished job keeps come first.
  static constexpr std::size_t label_row = N / 4;
  static constexpr std::size_t step_row = label_row + Labels;
  static constexpr std::size_t end_row = step_row + 1;
  /// There is room for sixteen places after the last job, rounded up to whole columns.
  static constexpr std::size_t places = (Capacity + 31) / 16 * 16;

 public:
  /// The first label says where in `run`'s `ends` the job's node goes.
  HBS_INLINE void put(std::size_t place, const node& start, chain_stretch stretch,
                      const std::array<std::uint32_t, Labels>& labels) {
    nodes_[place] = const_cast<node*>(&start);  // `run` only reads through it.
    repeat<Labels>([&](std::size_t i)
                       HBS_INLINE_LAMBDA { line_[label_row + i][place] = labels[i]; });
    line_[step_row][place] = stretch.from;
    line_[end_row][place] = stretch.to;
  }

  /// Runs `count` jobs, of which the first `finished`, and no others, have no step to take.
  /// `take_step()` must take one step in every lane of `value()`.
  template <class Step>
  HBS_AVX512 HBS_NOINLINE void run(std::size_t finished, std::size_t count, node* ends,
                                   const Step& take_step) {
    HBS_ASSERT(finished <= count && count <= Capacity);
    const std::size_t columns = (count + 15) / 16 * 16;
    node spare{};
    repeat<15>([&](std::size_t k) HBS_INLINE_LAMBDA { nodes_[count + k] = &spare; });
    node_columns<N>::read(std::span(nodes_).first(columns), line_.data());
    repeat<end_row + 1>([&](std::size_t i)
                            HBS_INLINE_LAMBDA { store_column(&line_[i], count, word_column{}); });
    for (std::size_t at = 0; at < width; at += 16) {
      repeat<end_row + 1>([&](std::size_t i)
                              HBS_INLINE_LAMBDA { store_column(lanes(i), at, word_column{}); });
      enter(at, 0xFFFF, finished + at, count);
    }
    while (finished < count) {
      take_step();
#pragma GCC unroll 2
      for (std::size_t at = 0; at < width; at += 16) {
        const lane_mask done = count_step(at);
        if (done == 0) continue;
        leave(at, done, finished);
        enter(at, done, finished + width, count);
        finished += lanes_in(done);
      }
    }
    for (std::size_t k = 0; k < count; ++k) nodes_[k] = &ends[line_[label_row][k]];
    repeat<15>([&](std::size_t k) HBS_INLINE_LAMBDA { nodes_[count + k] = &spare; });
    node_columns<N>::write(std::span(nodes_).first(columns), line_.data());
  }

  [[nodiscard]] lane_node<Kernel, N>& value() { return value_; }
  [[nodiscard]] const numbers& label(std::size_t i) const { return numbers_[i]; }
  [[nodiscard]] const numbers& step() const { return numbers_[Labels]; }

 private:
  /// What the lanes hold of a row.
  HBS_INLINE void* lanes(std::size_t row) {
    return row < label_row ? static_cast<void*>(&value_.words[row]) : &numbers_[row - label_row];
  }

  HBS_AVX512 HBS_INLINE static std::size_t lanes_in(lane_mask mask) {
    return static_cast<std::size_t>(__builtin_popcount(mask));
  }

  /// Returns those of sixteen lanes, from `at` on, whose jobs have just taken their last step. A
  /// lane that got no new job has passed its end, and so never finishes again.
  HBS_AVX512 HBS_INLINE lane_mask count_step(std::size_t at) {
    const word_column steps = load_column(lanes(step_row), at) + 1U;
    const word_column ends = load_column(lanes(end_row), at);
    store_column(lanes(step_row), at, steps);
    lane_mask done = 0;
    __asm__("vpcmpeqd %2, %1, %0" : "=k"(done) : "v"(steps.v), "v"(ends.v));
    return done;
  }

  /// Packs the jobs of the lanes in `done` into the line at `place`. It overwrites sixteen places.
  /// That is safe, because the jobs that waited there have all entered the lanes.
  HBS_AVX512 HBS_INLINE void leave(std::size_t at, lane_mask done, std::size_t place) {
    word_column order = word_column::load(lane_positions.data());
    __asm__("vpcompressd %0, %0%{%1%}" : "+v"(order.v) : "Yk"(done));
#pragma GCC unroll 16
    for (std::size_t row = 0; row <= label_row; ++row) {
      word_column words = load_column(lanes(row), at);
      __asm__("vpermd %0, %1, %0" : "+v"(words.v) : "v"(order.v));
      store_column(&line_[row], place, words);
    }
  }

  /// Spreads the jobs from `place` on over the lanes in `free`, as far as they last.
  HBS_AVX512 HBS_INLINE void enter(std::size_t at, lane_mask free, std::size_t place,
                                   std::size_t count) {
    if (place >= count) return;
    const word_column left = word_column::all(static_cast<std::uint32_t>(count - place));
    word_column order = word_column::load(lane_positions.data());
    lane_mask filled = 0;
    __asm__("vpexpandd %0, %0%{%3%}\nvpcmpltud %2, %0, %1%{%3%}"
            : "+&v"(order.v), "=k"(filled)
            : "v"(left.v), "Yk"(free));
#pragma GCC unroll 16
    for (std::size_t row = 0; row <= end_row; ++row) {
      const word_column next = load_column(&line_[row], place);
      word_column words = load_column(lanes(row), at);
      __asm__("vpermd %1, %2, %0%{%3%}" : "+v"(words.v) : "v"(next.v), "v"(order.v), "Yk"(filled));
      store_column(lanes(row), at, words);
    }
  }

  lane_node<Kernel, N> value_;
  std::array<numbers, Labels + 2> numbers_;
  std::array<std::array<std::uint32_t, places>, end_row + 1> line_;
  /// Where each job's node comes from, and later where it goes.
  std::array<node*, places> nodes_;
};

/// A lane_set that has a conveyor.
template <class Kernel>
struct conveyor_lanes : vector_lanes<Kernel> {
  template <std::size_t N, std::size_t Labels, std::size_t Capacity>
  using conveyor = avx512_conveyor<Kernel, N, Labels, Capacity>;

  /// On entry, `wide` holds plain nodes one after another. Afterwards lane i holds node i.
  template <std::size_t N>
  HBS_AVX512 HBS_NOINLINE static void transpose(lane_node<Kernel, N>& wide) {
    const auto nodes = std::bit_cast<std::array<bytes<N>, Kernel::vector::width>>(wide);
    std::array<const bytes<N>*, Kernel::vector::width> each;
    repeat<Kernel::vector::width>([&](std::size_t i) HBS_INLINE_LAMBDA { each[i] = &nodes[i]; });
    node_columns<N>::read(each, wide.words.data());
  }
};

}  // namespace hbs::inline HBS_ISA::detail
