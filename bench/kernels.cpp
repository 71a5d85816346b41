#include "kernels.hpp"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <cstddef>

#include "hbs/hash/hasher.hpp"
#include "hbs/hash/sha2.hpp"
#include "hbs/hash/shake.hpp"

namespace bench {
namespace {

constexpr std::size_t calls = 400;

template <template <class> class Lanes, class Kernel>
void try_kernel(Lanes<Kernel> /*lanes*/, double& best) {
  if ((Kernel::needs & ~hbs::detail::enabled_features()) != 0) return;
  typename Kernel::state state{};
  const double all = seconds_for([&] {
    for (std::size_t i = 0; i < calls; ++i) Kernel::compress(state);
    benchmark::DoNotOptimize(&state);
  });
  best = std::min(best, all / (calls * Kernel::vector::width));
}

template <class Hash, std::size_t BlockSize>
kernel_times time_hash() {
  using context = hbs::hash_context<Hash, hbs::fast_profile>;
  static const hbs::bytes<BlockSize * calls> blocks{};
  context hash;
  const double serial = seconds_for([&] {
                          hash.update(blocks);
                          benchmark::DoNotOptimize(&hash);
                        }) /
                        calls;
  double parallel = serial;
  if constexpr (hbs::detail::has_lanes<context>) {
    [&]<class... Lanes>(hbs::detail::lane_choice<Lanes...>) {
      (try_kernel(Lanes{}, parallel), ...);
    }(typename context::lanes{});
  }
  return {parallel, serial};
}

}  // namespace

kernel_times time_kernels(hbs::hash_id hash) {
  switch (hash) {
    case hbs::hash_id::sha256: return time_hash<hbs::sha256, 64>();
    case hbs::hash_id::sha512: return time_hash<hbs::sha512, 128>();
    default: return time_hash<hbs::shake256, 136>();
  }
}

}  // namespace bench
