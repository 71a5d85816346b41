// How key generation scales with threads and with height, for LMS SHA-256 W4.

#include <cstdint>
#include <memory>
#include <string>

#include "key.hpp"
#include "suites.hpp"
#include "support.hpp"

namespace bench {
namespace {

std::unique_ptr<key> key_of_height(unsigned height) {
  return whole_tree_key(single_tree("lms_sha256_m32_h" + std::to_string(height) + "_w4"));
}

/// One thread and two take turns; `x_one` is the ratio of their best passes.
void threads(benchmark::State& state) {
  const auto subject = key_of_height(15);
  double one = never;
  double two = never;
  while (state.KeepRunning()) {
    keep_best(one, seconds_for([&] { subject->generate(1); }));
    const buffer expected = subject->public_key();
    const double took = seconds_for([&] { subject->generate(2); });
    require(subject->public_key() == expected, "two threads made another key");
    state.SetIterationTime(took);
    keep_best(two, took);
  }
  state.counters = {{"one", one}, {"two", two}, {"x_one", one / two}};
}

double seconds_for_leaves(key& subject, std::uint32_t leaves) {
  return seconds_for([&] {
    for (std::uint32_t made = 0; made < leaves; made += subject.params().trees[0].leaves()) {
      subject.generate(1);
    }
  });
}

/// The mean time for a leaf. The best pass would favour short trees, which can slip between bursts
/// of noise, so each height makes as many leaves, half before the tall tree and half after.
void heights(benchmark::State& state) {
  constexpr std::uint32_t leaves = 1U << 20U;
  const auto low = key_of_height(10);
  const auto middle = key_of_height(15);
  const auto tall = key_of_height(20);
  while (state.KeepRunning()) {
    double h10 = seconds_for_leaves(*low, leaves / 2);
    double h15 = seconds_for_leaves(*middle, leaves / 2);
    const double h20 = seconds_for_leaves(*tall, leaves);
    h15 += seconds_for_leaves(*middle, leaves / 2);
    h10 += seconds_for_leaves(*low, leaves / 2);
    state.SetIterationTime(h20);
    state.counters = {{"h10", h10 / leaves},
                      {"h15", h15 / leaves},
                      {"h20", h20 / leaves},
                      {"h15_x_h10", h15 / h10},
                      {"h20_x_h10", h20 / h10}};
  }
}

}  // namespace

void add_scaling() {
  add("scaling/threads", threads, 10);
  add("scaling/heights", heights, 1);
}

}  // namespace bench
