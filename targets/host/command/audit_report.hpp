// What an audit has found, for a person or as JSON.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "commands.hpp"
#include "log_reader.hpp"

namespace cli {

/// What can be wrong with one signature.
enum class audit_problem : std::uint8_t {
  unverified,
  invalid,
  unreadable,
  not_logged,
  logged_otherwise,
};

class audit_report {
 public:
  /// `args` must outlive it.
  explicit audit_report(const audit_arguments& args) : args_(&args) {}

  void add_verified() { ++verified_; }
  void add(const std::string& signature, audit_problem problem, const std::string& reason);

  /// Prints the rest, and returns the exit status.
  [[nodiscard]] exit_status finish(const hbs::reuse_audit& all,
                                   const logged_signatures& logs) const;

 private:
  struct note {
    std::string signature;
    audit_problem problem;
    std::string reason;
  };

  [[nodiscard]] std::size_t count(audit_problem problem) const;
  void print_summary(const hbs::reuse_audit& all) const;
  void print_json(const hbs::reuse_audit& all, const std::vector<hbs::reuse_finding>& findings,
                  const logged_signatures& logs, exit_status outcome) const;

  const audit_arguments* args_;
  std::size_t verified_ = 0;
  std::vector<note> notes_;
};

}  // namespace cli
