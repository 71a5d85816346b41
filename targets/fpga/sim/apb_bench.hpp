// An APB master for hbs_apb. It is a register_bus for the library's drivers.
#pragma once

#include "bench.hpp"

namespace fpga {

template <class Model>
class apb_bench {
 public:
  explicit apb_bench(conditions given = {}) : core_(given) {
    core_->wipe_i = 0;
    core_->psel_i = 0;
    core_.pulse(core_->rst_i);
  }

  std::uint32_t read(std::uint32_t offset) { return transfer(offset, false, 0); }
  void write(std::uint32_t offset, std::uint32_t value) { transfer(offset, true, value); }

  /// How many transfers have ended with PSLVERR.
  [[nodiscard]] unsigned errors() const { return errors_; }
  bench<Model>& core() { return core_; }

 private:
  std::uint32_t transfer(std::uint32_t offset, bool writes, std::uint32_t value) {
    while (core_.stalls()) core_.tick();
    core_->paddr_i = offset & 0x1FU;
    core_->pwrite_i = writes;
    core_->pwdata_i = value;
    core_->psel_i = 1;
    core_->penable_i = 0;
    core_.tick();
    core_->penable_i = 1;
    core_->eval();
    const std::uint32_t answer = core_->prdata_o;
    errors_ += core_->pslverr_o;
    core_.tick();
    core_->psel_i = 0;
    return answer;
  }

  bench<Model> core_;
  unsigned errors_ = 0;
};

}  // namespace fpga
