// Clocks a model that Verilator made, and moves bytes through its input port.
#pragma once

#include <verilated.h>

#include <cstdint>
#include <memory>
#include <random>
#include <span>
#include <vector>

namespace fpga {

using blob = std::vector<std::uint8_t>;
using view = std::span<const std::uint8_t>;

/// With the defaults, every port is always ready and every register starts at zero.
struct conditions {
  /// If this is not zero, registers start at random, and idle ports carry noise.
  int seed = 0;
  unsigned stall_percent = 0;
};

template <class Model>
// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): the model needs its context first
class bench {
 public:
  explicit bench(conditions given)
      : given_(given),
        random_(static_cast<unsigned>(given.seed)),
        model_(prepared(context_, given)) {}

  Model* operator->() { return &model_; }
  [[nodiscard]] std::uint64_t cycles() const { return cycles_; }

  void tick() {
    model_.clk_i = 0;
    model_.eval();
    model_.clk_i = 1;
    model_.eval();
    ++cycles_;
  }

  /// Holds a signal at `value` for one cycle, and then clears it.
  void pulse(std::uint8_t& signal, std::uint8_t value = 1) {
    signal = value;
    tick();
    signal = 0;
  }

  bool stalls() { return given_.stall_percent != 0 && random_() % 100 < given_.stall_percent; }

  /// Sets the input port for the next cycle. If the core takes a word, that leaves `rest`.
  void offer(view& rest) {
    const std::uint32_t noise = given_.seed != 0 ? static_cast<std::uint32_t>(random_()) : 0;
    const bool gives = model_.in_ready_o != 0 && !stalls();
    model_.in_valid_i = gives || (model_.in_ready_o == 0 && (noise & 8U) != 0);
    model_.in_data_i = noise;
    model_.in_last_i = noise >> 2U & 1U;
    model_.in_bytes_i = noise & 3U;
    if (!gives) return;
    const std::size_t size = std::min<std::size_t>(rest.size(), 4);
    for (std::size_t i = 0; i < 4; ++i)
      model_.in_data_i = model_.in_data_i << 8U | (i < size ? rest[i] : noise >> 24U);
    model_.in_last_i = size < 4;
    if (size < 4) model_.in_bytes_i = static_cast<std::uint8_t>(size);
    rest = rest.subspan(size);
  }

 private:
  static VerilatedContext* prepared(VerilatedContext& context, conditions given) {
    context.randReset(given.seed != 0 ? 2 : 0);
    context.randSeed(given.seed);
    Verilated::threadContextp(&context);
    return &context;
  }

  conditions given_;
  std::minstd_rand random_;
  VerilatedContext context_;
  Model model_;
  std::uint64_t cycles_ = 0;
};

}  // namespace fpga
