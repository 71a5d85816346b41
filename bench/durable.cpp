// What durable state costs. Files go in the folder for temporary files, which TMPDIR names.
//
// `reserved` and `in_memory` take turns, on the same set and traversal; `x_in_memory` is the ratio
// of their best rates. `each` commits for every signature, and counts what reaches the system.

#include <benchmark/benchmark.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include "hbs/host.hpp"
#include "support.hpp"
#include "support/scratch.hpp"

namespace {

std::uint64_t syncs = 0;
std::uint64_t bytes_written = 0;

}  // namespace

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming):
// for --wrap
extern "C" {
int __real_fsync(int fd);
int __real_fdatasync(int fd);
::ssize_t __real_pwrite(int fd, const void* in, std::size_t size, ::off_t at);

int __wrap_fsync(int fd) {
  ++syncs;
  return __real_fsync(fd);
}

int __wrap_fdatasync(int fd) {
  ++syncs;
  return __real_fdatasync(fd);
}

::ssize_t __wrap_pwrite(int fd, const void* in, std::size_t size, ::off_t at) {
  bytes_written += size;
  return __real_pwrite(fd, in, size, at);
}
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming)

namespace bench {
namespace {

template <class T, class Error>
T must(hbs::result<T, Error> outcome) {
  if (!outcome) std::abort();
  return *std::move(outcome);
}

template <unsigned Height>
struct stored_key {
  using scheme = hbs::hss<hbs::basic_lms<hbs::sha256, 32, Height, 4>>;

  explicit stored_key(std::uint64_t next) {
    const hbs::worker_threads threads;
    must(hbs::create_key_file<scheme>(path, scheme::params, options, {{}, threads}));
    must(must(hbs::key_file::open(path, options)).store.advance(next));
  }

  [[nodiscard]] auto open() const { return must(hbs::file_signer<scheme>::open(path, options)); }

  test::scratch folder;
  std::string path = folder / "key";
  hbs::key_options options{.witness_folder = folder / "witness", .on_warning = {}};
};

constexpr hbs::bytes<32> release{};

[[maybe_unused]] void reserved(benchmark::State& state) {
  using scheme = stored_key<15>::scheme;
  constexpr std::uint64_t pass = 2048;
  const stored_key<15> key(1);
  auto durable = key.open();
  std::vector<std::uint8_t> storage(hbs::tree_cache<scheme>::size());
  const hbs::tree_cache<scheme> cache(storage);
  hbs::signer in_memory(must(hbs::generate_key(cache, hbs::os_random)),
                        hbs::volatile_store({1, scheme::params.capacity()}), cache);
  hbs::bytes<scheme::signature_size> out;
  const hbs::sign_options options{.reserve = static_cast<std::uint64_t>(state.range(0))};
  double best_durable = 1e9;
  double best_in_memory = 1e9;
  while (state.KeepRunning()) {
    const double took = seconds_for([&] {
      for (std::uint64_t i = 0; i < pass; ++i) must(durable.sign(release, options));
    });
    state.SetIterationTime(took / pass);
    best_durable = std::min(best_durable, took);
    best_in_memory = std::min(best_in_memory, seconds_for([&] {
                                for (std::uint64_t i = 0; i < pass; ++i)
                                  must(in_memory.sign(release, out));
                              }));
  }
  state.counters = {{"per_second", pass / best_durable},
                    {"in_memory", pass / best_in_memory},
                    {"x_in_memory", best_in_memory / best_durable}};
}

/// The argument is the share of the key that is spent, in percent.
template <unsigned Height>
void each(benchmark::State& state) {
  const stored_key<Height> key(1 + (static_cast<std::uint64_t>(state.range(0)) << Height) / 100);
  auto signer = key.open();
  syncs = bytes_written = 0;
  while (state.KeepRunning()) must(signer.sign(release));
  const auto mean = [](std::uint64_t total) {
    return benchmark::Counter(static_cast<double>(total), benchmark::Counter::kAvgIterations);
  };
  state.counters = {{"syncs", mean(syncs)}, {"bytes", mean(bytes_written)}};
}

}  // namespace
}  // namespace bench

#if !defined(__clang_analyzer__)  // It takes the registry's ownership for a leak.
BENCHMARK(bench::reserved)
    ->Name("durable/reserved")
    ->Arg(64)
    ->Arg(256)
    ->Arg(1024)
    ->Iterations(12)
    ->UseManualTime()
    ->Unit(benchmark::kMicrosecond);
BENCHMARK(bench::each<10>)
    ->Name("durable/each/h10")
    ->Arg(0)
    ->Arg(70)
    ->Iterations(256)
    ->UseRealTime()
    ->Unit(benchmark::kMicrosecond);
BENCHMARK(bench::each<20>)
    ->Name("durable/each/h20")
    ->Arg(0)
    ->Arg(99)
    ->Iterations(256)
    ->UseRealTime()
    ->Unit(benchmark::kMicrosecond);
#endif
