// What a second level adds to a batch: 1,024 signatures of one bottom tree, beside as many of a key
// with one level. The two take turns, and `x_one` is the ratio of their best passes.

#include <vector>

#include "key.hpp"
#include "suites.hpp"
#include "support.hpp"

namespace bench {
namespace {

std::vector<sample> first_signatures(key& subject) {
  subject.generate(1);
  subject.rewind();
  std::vector<sample> samples = blank_samples(subject.params(), 1024);
  for (auto& [message, signature] : samples) subject.sign(message, signature, false);
  return samples;
}

void compare_levels(benchmark::State& state, key& two_levels, const char* alias) {
  const auto one_level = whole_tree_key(single_tree(alias));
  const std::vector<sample> short_ones = first_signatures(*one_level);
  const std::vector<sample> long_ones = first_signatures(two_levels);
  double one = never;
  double two = never;
  while (state.KeepRunning()) {
    keep_best(one, time_batch(*one_level, short_ones));
    const double took = time_batch(two_levels, long_ones);
    state.SetIterationTime(took);
    keep_best(two, took);
  }
  state.counters = {{"one", one}, {"two", two}, {"x_one", two / one}};
}

void hss_levels(benchmark::State& state) {
  compare_levels(state, *hss_key(), "lms_sha256_m32_h10_w4");
}
void xmssmt_levels(benchmark::State& state) {
  compare_levels(state, *xmssmt_key(), "xmss_sha2_10_256");
}

}  // namespace

void add_levels() {
  add("levels/hss", hss_levels, 40);
  add("levels/xmssmt", xmssmt_levels, 20);
}

}  // namespace bench
