// Key generation, signing and verification, for each hash family and backend, on one thread.
//
// Time is that of one pass: a key, or 256 signatures. Between passes the bare kernels are timed.
// `best` is the fastest pass, for each operation; `floor` is its blocks at the kernels' fastest;
// `x_floor` is their ratio, which is the figure to compare on a noisy machine.

#include <benchmark/benchmark.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <string>
#include <utility>
#include <vector>

#include "floor.hpp"
#include "hbs/hbs.hpp"
#include "kernels.hpp"

namespace bench {
namespace {

using buffer = std::vector<std::uint8_t>;
using cache_type = hbs::tree_cache<hbs::any_scheme, hbs::cached<0>>;
constexpr std::uint32_t signatures_per_pass = 256;

enum class operation : std::uint8_t { keygen, sign, checked_sign, verify };

/// One key from a fixed seed. It signs with the same indexes in every pass, as only a benchmark
/// may.
class fixture {
 public:
  explicit fixture(const hbs::parameters& params)
      : params_(params),
        storage_(cache_type::size(params)),
        signatures_(signatures_per_pass, buffer(signature_size(params))) {}

  void run(operation what) {
    switch (what) {
      case operation::keygen: generate(); break;
      case operation::verify: verify(); break;
      default: sign(what == operation::checked_sign);
    }
  }

  void generate() {
    const auto key =
        hbs::key_from_seed(params_, cache_type(storage_), buffer(seed_size(params_), 1));
    if (!key) std::abort();
    write_private_key(*key, stored_);
    const hbs::public_key made = key->public_key();
    public_key_.assign(made.raw().begin(), made.raw().end());
  }

  void sign(bool self_check) {
    hbs::signer signer(*hbs::read_private_key(stored_),
                       hbs::volatile_store({0, signatures_per_pass}), cache_type(storage_));
    for (buffer& signature : signatures_) {
      if (!signer.sign(message_, signature, {.self_check = self_check})) std::abort();
    }
  }

  void verify() const {
    for (const buffer& signature : signatures_) {
      if (hbs::verify(params_, public_key_, message_, signature) != hbs::verdict::valid)
        std::abort();
    }
  }

 private:
  hbs::parameters params_;
  buffer storage_;
  std::vector<buffer> signatures_;
  hbs::bytes<hbs::private_key_size> stored_{};
  buffer public_key_;
  hbs::bytes<message_size> message_{};
};

block_count blocks_of(operation what, const hbs::parameters& params) {
  const operation_counts counts = count_blocks(params);
  switch (what) {
    case operation::keygen: return counts.keygen;
    case operation::sign: return counts.sign;
    case operation::verify: return counts.verify;
    default:
      return {counts.sign.parallel + counts.verify.parallel,
              counts.sign.serial + counts.verify.serial};
  }
}

[[maybe_unused]] void measure(benchmark::State& state, operation what,
                              const hbs::parameters& params, hbs::backend backend) {
  fixture key(params);
  if (!hbs::use_backend(hbs::backend::automatic)) std::abort();
  if (what != operation::keygen) key.generate();
  if (what == operation::verify) key.sign(false);
  if (!hbs::use_backend(backend)) std::abort();

  double best = 1e9;
  kernel_times kernels{1e9, 1e9};
  while (state.KeepRunning()) {
    const double pass = seconds_for([&] { key.run(what); });
    state.SetIterationTime(pass);
    best = std::min(best, what == operation::keygen ? pass : pass / signatures_per_pass);
    const kernel_times now = time_kernels(params.trees[0].hash);
    kernels = {std::min(kernels.parallel, now.parallel), std::min(kernels.serial, now.serial)};
  }
  const double floor = blocks_of(what, params).floor(kernels);
  state.counters = {{"best", best},
                    {"floor", floor},
                    {"x_floor", best / floor},
                    {"lane_block", kernels.parallel},
                    {"serial_block", kernels.serial}};
}

void add_set(const char* alias) {
  const hbs::parameters params = *hbs::find_parameters(alias);
  for (const hbs::backend backend : hbs::backends) {
    const bool has_kernel =
        backend != hbs::backend::sha_ni || params.trees[0].hash == hbs::hash_id::sha256;
    if (!has_kernel || !hbs::available(backend)) continue;
    for (const auto& [name, what] : {std::pair{"keygen", operation::keygen},
                                     {"sign", operation::sign},
                                     {"checked_sign", operation::checked_sign},
                                     {"verify", operation::verify}}) {
      [[maybe_unused]] const std::string title =
          std::string(alias) + "/" + to_string(backend) + "/" + name;
#if !defined(__clang_analyzer__)  // It takes the registry's ownership for a leak.
      benchmark::RegisterBenchmark(title.c_str(), measure, what, params, backend)
          ->UseManualTime()
          ->Unit(benchmark::kMillisecond);
#endif
    }
  }
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  for (const hbs::backend backend : hbs::backends) {
    benchmark::AddCustomContext(to_string(backend),
                                hbs::available(backend) ? "measured" : "skipped");
  }
  for (const char* alias :
       {"lms_sha256_m32_h10_w4", "lms_sha256_m32_h10_w8", "lms_sha256_m24_h10_w4",
        "lms_shake_m32_h10_w4", "lms_shake_m24_h10_w4", "xmss_sha2_10_256", "xmss_sha2_10_192",
        "xmss_sha2_10_512", "xmss_shake_10_256", "xmss_shake_10_512", "xmss_shake256_10_256",
        "xmss_shake256_10_192"}) {
    bench::add_set(alias);
  }
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
}
