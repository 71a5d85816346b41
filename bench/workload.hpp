// The timed passes over one key on one backend, and their limits.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "blocks.hpp"
#include "hbs/hash/backend.hpp"
#include "key.hpp"

namespace bench {

enum class operation : std::uint8_t { keygen, sign, checked_sign, verify, batch_verify };

inline constexpr std::array operations{operation::keygen, operation::sign, operation::checked_sign,
                                       operation::verify, operation::batch_verify};

const char* to_string(operation what);

class workload {
 public:
  /// Makes the key, and a signature with each of its leaves.
  workload(std::string_view alias, hbs::backend backend);

  /// Times one key generation, or gives the mean over all of the key's signatures, in seconds.
  double pass(operation what);
  [[nodiscard]] block_times time_block() const;
  [[nodiscard]] double limit(operation what, const block_times& block) const;

  [[nodiscard]] const hbs::parameters& params() const { return key_->params(); }
  [[nodiscard]] buffer public_key() const { return key_->public_key(); }
  [[nodiscard]] const std::vector<sample>& samples() const { return samples_; }

 private:
  double sign_all(bool self_check);

  hbs::backend backend_;
  std::unique_ptr<key> key_;
  std::vector<sample> samples_;
  operation_counts counts_;
};

}  // namespace bench
