// Key generation, signing and verification, for each hash family and backend, on one thread.
//
// Time is that of one pass: a key, or all its signatures. Between passes the limit is measured.
// `best` is the fastest pass, for each operation; `limit` is its blocks at the CPU's limit;
// `x_limit` is their ratio, which is the figure to compare on a noisy machine.

#include <string>

#include "suites.hpp"
#include "support.hpp"
#include "workload.hpp"

namespace bench {
namespace {

void measure(benchmark::State& state, const char* alias, hbs::backend backend, operation what) {
  workload work(alias, backend);
  const double count = what == operation::keygen ? 1 : static_cast<double>(work.samples().size());
  double best = never;
  block_times block;
  while (state.KeepRunning()) {
    const double each = work.pass(what);
    state.SetIterationTime(each * count);
    keep_best(best, each);
    keep_best(block, work.time_block());
  }
  const double limit = work.limit(what, block);
  state.counters = {{"best", best},
                    {"limit", limit},
                    {"x_limit", best / limit},
                    {"lane_block", block.parallel},
                    {"serial_block", block.serial}};
}

void add_set(const char* alias) {
  const bool is_sha256 = single_tree(alias).trees[0].hash == hbs::hash_id::sha256;
  for (const hbs::backend backend : hbs::backends) {
    const bool has_kernel = backend != hbs::backend::sha_ni || is_sha256;
    if (!has_kernel || !hbs::available(backend)) continue;
    for (const operation what : operations) {
      add(std::string(alias) + "/" + to_string(backend) + "/" + to_string(what),
          [=](benchmark::State& state) { measure(state, alias, backend, what); });
    }
  }
}

}  // namespace

void add_operations() {
  for (const char* alias :
       {"lms_sha256_m32_h10_w4", "lms_sha256_m32_h10_w8", "lms_sha256_m24_h10_w4",
        "lms_shake_m32_h10_w4", "lms_shake_m24_h10_w4", "xmss_sha2_10_256", "xmss_sha2_10_192",
        "xmss_sha2_10_512", "xmss_shake_10_256", "xmss_shake_10_512", "xmss_shake256_10_256",
        "xmss_shake256_10_192"}) {
    add_set(alias);
  }
}

}  // namespace bench
