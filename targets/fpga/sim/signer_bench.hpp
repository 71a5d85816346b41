// Drives the ports of hbs_signer, as a host that stores each index at once.
#pragma once

#include "bench.hpp"

namespace fpga {

enum class command : std::uint8_t { none, load, sign, skip };

struct reply {
  bool refused = false;
  blob bytes;  ///< The public key, or the signature.
  std::uint64_t cycles = 0;
};

template <class Model>
class signer_bench {
 public:
  explicit signer_bench(conditions given = {}) : core_(given) {
    core_->wipe_i = 0;
    core_->stored_i = 0;
    core_.pulse(core_->rst_i);
    core_->command_i = 0;
  }

  reply load(view seed, std::uint32_t index = 0) {
    core_->index_i = index;
    return run(command::load, seed);
  }
  reply sign(view message) { return run(command::sign, message); }
  reply skip() { return run(command::skip, {}); }

  bench<Model>& core() { return core_; }

  /// Gives a command, and does not wait for its end.
  void begin(command given) {
    while (core_->ready_o == 0) core_.tick();
    core_.pulse(core_->command_i, static_cast<std::uint8_t>(given));
  }

  /// Serves the ports until the command has ended, or for `most_cycles`.
  reply finish(view input, std::uint64_t most_cycles = ~std::uint64_t{0}) {
    reply made;
    for (; core_->ready_o == 0 && made.cycles < most_cycles; ++made.cycles) {
      core_.offer(input);
      core_->stored_i = core_->store_o != 0 && !core_.stalls();
      core_->index_i = core_->next_index_o;
      core_->out_ready_i = !core_.stalls();
      if (core_->out_valid_o != 0 && core_->out_ready_i != 0) {
        for (const unsigned shift : {24U, 16U, 8U, 0U})
          made.bytes.push_back(static_cast<std::uint8_t>(core_->out_data_o >> shift));
      }
      core_.tick();
    }
    made.refused = core_->refused_o != 0;
    return made;
  }

 private:
  reply run(command given, view input) {
    begin(given);
    reply made = finish(input);
    ++made.cycles;
    return made;
  }

  bench<Model> core_;
};

}  // namespace fpga
