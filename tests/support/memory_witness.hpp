// A witness_service in memory, which a test can make late, deaf or read-only.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <utility>

#include "hbs/host.hpp"

namespace test {

struct memory_witness final : hbs::witness_service {
  [[nodiscard]] std::string place() const override { return "memory://"; }

  hbs::host_result<std::string> read(const std::string& name) override {
    if (reads_left == 0) return hbs::host_error{hbs::status::witness_failed, "no answer"};
    --reads_left;
    return all[name];
  }

  hbs::host_result<outcome> replace(const std::string& name, const std::string& before,
                                    const std::string& after) override {
    if (const auto overtake = std::exchange(meanwhile, nullptr)) overtake();
    if (is_read_only) return hbs::host_error{hbs::status::witness_failed, "read only"};
    if (all[name] != before || is_always_late) return outcome::changed;
    all[name] = after;
    if (loses_replies) return hbs::host_error{hbs::status::witness_failed, "no reply"};
    return outcome::stored;
  }

  std::map<std::string, std::string> all;
  std::function<void()> meanwhile;
  std::size_t reads_left = ~std::size_t{0};
  bool is_read_only = false;
  bool is_always_late = false;
  bool loses_replies = false;
};

}  // namespace test
