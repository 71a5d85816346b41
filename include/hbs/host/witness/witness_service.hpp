// What a witness on another machine needs from the place that keeps it.
#pragma once

#include <string>

#include "hbs/host/error.hpp"

namespace hbs {

/// Keeps one record for each name. Both are lower-case hex, and mean nothing to the service. A
/// record that was never written is empty.
struct witness_service {
  enum class outcome : std::uint8_t { stored, changed };

  virtual ~witness_service() = default;
  /// Where it is, for messages. It must hold no password.
  [[nodiscard]] virtual std::string place() const = 0;
  virtual host_result<std::string> read(const std::string& name) = 0;
  /// In one atomic step, replaces the record with `after` if it is `before`, and otherwise answers
  /// `changed`. It answers `stored` only once no crash can bring `before` back.
  virtual host_result<outcome> replace(const std::string& name, const std::string& before,
                                       const std::string& after) = 0;
};

}  // namespace hbs
