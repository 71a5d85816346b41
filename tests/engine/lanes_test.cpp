// Chains that share the lanes must end where they would end alone, whatever their lengths.

#include <functional>
#include <vector>

#include "hbs/hbs.hpp"
#include "support/backends.hpp"
#include "support/catch.hpp"
#include "support/data.hpp"

namespace test::lanes_test {
namespace {

/// Gives the number of steps for chain `i`, up to `most`.
using length_rule = std::function<unsigned(unsigned i, unsigned most)>;

template <class Tree>
void check_walk(Tree& tree, unsigned count, const length_rule& length, seeded& random) {
  using node = typename Tree::node;
  const unsigned first_chain = tree.chains - count;
  std::vector<hbs::chain_stretch> jobs;
  // The last value has no job, and must stay as it is.
  std::vector<node> together(count + 1);
  for (node& value : together) hbs::detail::copy(random.bytes(Tree::n), value);
  std::vector<node> alone = together;
  for (unsigned i = 0; i < count; ++i) {
    const unsigned steps = length(i, tree.chain_end());
    const auto from = static_cast<std::uint16_t>(random.below(tree.chain_end() - steps + 1));
    jobs.push_back({from, static_cast<std::uint16_t>(from + steps)});
    tree.walk(7, first_chain + i, jobs[i].from, jobs[i].to, alone[i]);
  }
  on_each_backend([&] {
    std::vector<node> walked = together;
    hbs::detail::walk_chains(tree, 7, first_chain, jobs, std::span(walked).first(count));
    CHECK((walked == alone));
  });
}

template <std::size_t N>
void check_lengths(std::uint8_t digit_bits) {
  seeded random;
  hbs::tree_shape shape = hbs::lms_sha256_m32_h5_w1::params.trees[0];
  shape.n = N;
  shape.digit_bits = digit_bits;
  hbs::detail::lms_tree<hbs::sha256, N, hbs::fast_profile> tree(shape, random.bytes(16));
  const std::vector<length_rule> rules{
      [](unsigned /*i*/, unsigned /*most*/) { return 0U; },
      [](unsigned /*i*/, unsigned /*most*/) { return 1U; },
      [](unsigned /*i*/, unsigned most) { return most; },
      [](unsigned i, unsigned most) { return i == 3 ? most : 1U; },
      [](unsigned i, unsigned most) { return i % 3 == 0 ? 0U : most; },
      // The whole of a first conveyor has nothing to do.
      [](unsigned i, unsigned most) { return i < hbs::detail::most_on_conveyor ? 0U : most; },
      [&](unsigned /*i*/, unsigned most) { return static_cast<unsigned>(random.below(most + 1)); }};
  for (const unsigned count : {1U, 5U, 15U, 16U, 17U, 31U, 32U, 33U, 64U, 143U, 144U, 145U, 265U}) {
    for (std::size_t rule = 0; rule < rules.size(); ++rule) {
      INFO("n = " << N << ", w = " << unsigned{digit_bits} << ", " << count << ", rule " << rule);
      check_walk(tree, std::min<unsigned>(count, tree.chains), rules[rule], random);
    }
  }
}

}  // namespace

TEST_CASE("chains of any number and length end in the lanes where they end alone") {
  for (const std::uint8_t digit_bits : hbs::bytes<4>{1, 2, 4, 8}) {
    check_lengths<32>(digit_bits);
    check_lengths<24>(digit_bits);
  }
}

}  // namespace test::lanes_test
