#include "workload.hpp"

#include "support.hpp"

namespace bench {
namespace {

/// The choice is the whole process's, and other benchmarks expect the automatic one.
class forced_backend {
 public:
  explicit forced_backend(hbs::backend backend) {
    require(hbs::use_backend(backend), "this CPU lacks the backend");
  }
  forced_backend(const forced_backend&) = delete;
  forced_backend& operator=(const forced_backend&) = delete;
  ~forced_backend() { static_cast<void>(hbs::use_backend(hbs::backend::automatic)); }
};

}  // namespace

const char* to_string(operation what) {
  switch (what) {
    case operation::keygen: return "keygen";
    case operation::sign: return "sign";
    case operation::checked_sign: return "checked_sign";
    case operation::verify: return "verify";
    case operation::batch_verify: return "batch_verify";
  }
  return "not an operation";
}

workload::workload(std::string_view alias, hbs::backend backend)
    : backend_(backend),
      key_(whole_tree_key(single_tree(alias))),
      samples_(blank_samples(params(), params().trees[0].leaves())),
      counts_(count_blocks(params())) {
  key_->generate(1);
  sign_all(false);
}

double workload::pass(operation what) {
  const forced_backend forced(backend_);
  const auto count = static_cast<double>(samples_.size());
  switch (what) {
    case operation::keygen: return seconds_for([&] { key_->generate(1); });
    case operation::verify: return time_singly(*key_, samples_) / count;
    case operation::batch_verify: return time_batch(*key_, samples_) / count;
    default: return sign_all(what == operation::checked_sign) / count;
  }
}

block_times workload::time_block() const { return measure_limit(params().trees[0].hash, backend_); }

double workload::limit(operation what, const block_times& block) const {
  switch (what) {
    case operation::keygen: return counts_.keygen.at(block);
    case operation::sign: return counts_.sign.at(block);
    case operation::verify: return counts_.verify.at(block);
    case operation::batch_verify: return counts_.batch_verify.at(block);
    default: return counts_.sign.at(block) + counts_.verify.at(block);
  }
}

double workload::sign_all(bool self_check) {
  key_->rewind();
  return seconds_for([&] {
    for (auto& [message, signature] : samples_) key_->sign(message, signature, self_check);
  });
}

}  // namespace bench
