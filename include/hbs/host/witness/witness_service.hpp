// What a witness on another machine needs from the place that keeps it.
#pragma once

#include <string>

#include "hbs/host/error.hpp"

namespace hbs {

/// The interface to a place that keeps witnesses on another machine, such as a database. Give one
/// to `key_options::remote_witness`.
///
/// The service keeps one record for each name. Names and records are lower-case hex, and mean
/// nothing to the service. It should report a failure as `status::witness_failed`.
struct witness_service {
  /// The answer of `replace`.
  enum class outcome : std::uint8_t {
    stored,  ///< The new record is durably stored.
    changed  ///< The record was not the expected one, and is left as it was.
  };

  virtual ~witness_service() = default;
  /// Returns where the service is, for messages. The text must hold no password.
  [[nodiscard]] virtual std::string place() const = 0;
  /// Returns the record with this name. A record that was never written is empty.
  virtual host_result<std::string> read(const std::string& name) = 0;
  /// Replaces the record with `after` if it is `before`, in one atomic step, and otherwise answers
  /// `outcome::changed`. It answers `outcome::stored` only once no crash can bring `before` back.
  virtual host_result<outcome> replace(const std::string& name, const std::string& before,
                                       const std::string& after) = 0;
};

}  // namespace hbs
