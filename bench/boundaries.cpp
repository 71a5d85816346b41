// Whether a long-lived signer of two levels stalls when it moves to the next lower tree.
//
// It signs through four boundaries, with the default traversal and options. Each index keeps its
// best time over the passes, since a stall recurs at its index and noise does not. `mean`, `worst`
// and `at_boundary` are of those times; `worst_seen` is the slowest call of all, noise included.
// `lower_tree` is what building one lower tree at once takes.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <vector>

#include "key.hpp"
#include "suites.hpp"
#include "support.hpp"

namespace bench {
namespace {

/// Returns the time of the slowest signature.
double sign_through(key& subject, std::vector<sample>& samples, std::vector<double>& best) {
  // The last pass left the cache at a later tree.
  subject.generate(1);
  subject.rewind();
  double slowest = 0;
  for (std::size_t i = 0; i < samples.size(); ++i) {
    const double took =
        seconds_for([&] { subject.sign(samples[i].message, samples[i].signature, true); });
    keep_best(best[i], took);
    slowest = std::max(slowest, took);
  }
  return slowest;
}

void measure(benchmark::State& state, key& subject, const char* lower_alias) {
  const auto lower = whole_tree_key(single_tree(lower_alias));
  const std::uint32_t leaves = subject.params().trees[1].leaves();
  std::vector<sample> samples = blank_samples(subject.params(), 4 * leaves + 1);
  std::vector<double> best(samples.size(), never);
  double worst_seen = 0;
  double lower_tree = never;
  while (state.KeepRunning()) {
    state.SetIterationTime(seconds_for(
        [&] { worst_seen = std::max(worst_seen, sign_through(subject, samples, best)); }));
    keep_best(lower_tree, seconds_for([&] { lower->generate(1); }));
  }
  double at_boundary = 0;
  for (std::size_t i = leaves; i < best.size(); i += leaves) {
    at_boundary = std::max({at_boundary, best[i - 1], best[i]});
  }
  state.counters = {
      {"mean", std::reduce(best.begin(), best.end()) / static_cast<double>(best.size())},
      {"worst", std::ranges::max(best)},
      {"at_boundary", at_boundary},
      {"worst_seen", worst_seen},
      {"lower_tree", lower_tree}};
}

void hss(benchmark::State& state) { measure(state, *hss_key(), "lms_sha256_m32_h10_w4"); }
void xmssmt(benchmark::State& state) { measure(state, *xmssmt_key(), "xmss_sha2_10_256"); }

}  // namespace

void add_boundaries() {
  add("boundaries/hss", hss, 3);
  add("boundaries/xmssmt", xmssmt, 3);
}

}  // namespace bench
