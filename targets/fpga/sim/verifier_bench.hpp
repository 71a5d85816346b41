// Drives the ports of hbs_verifier. It only moves bytes: the core parses and decides.
#pragma once

#include <array>

#include "bench.hpp"

namespace fpga {

enum class scheme : std::uint8_t { xmss, lms, hss };

struct verification {
  /// Any other verdict has the number that it has in hbs::verdict.
  static constexpr std::uint8_t valid = 15;

  std::uint8_t verdict;
  std::uint64_t cycles;
};

template <class Model>
class verifier_bench {
 public:
  explicit verifier_bench(conditions given = {}) : core_(given) { core_.pulse(core_->rst_i); }

  /// It gives up after `most_cycles`, and leaves the core where it is.
  verification verify(scheme which, view key, view message, view signature,
                      std::uint64_t most_cycles = ~std::uint64_t{0}) {
    const std::uint64_t start = core_.cycles();
    core_->scheme_i = static_cast<std::uint8_t>(which);
    core_.pulse(core_->start_i);
    std::array<view, 3> sources{key, signature, message};
    while (core_->done_o == 0 && core_.cycles() - start < most_cycles) {
      core_.offer(sources.at(core_->in_source_o));
      core_.tick();
    }
    return {core_->verdict_o, core_.cycles() - start};
  }

 private:
  bench<Model> core_;
};

}  // namespace fpga
