// What the command says, and how it ends.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "hbs/host.hpp"
#include "text.hpp"

namespace cli {

enum class exit_status : std::uint8_t { done, invalid_signature, bad_input, key_refuses };

/// Ends the command with a message.
class failure : public std::runtime_error {
 public:
  explicit failure(const std::string& message, exit_status code = exit_status::bad_input)
      : std::runtime_error(message), code_(code) {}
  explicit failure(const hbs::host_error& error);

  [[nodiscard]] exit_status code() const { return code_; }

 private:
  exit_status code_;
};

inline void check(const hbs::host_error& error) {
  if (error) throw failure(error);
}

template <class T>
T value_of(hbs::host_result<T> outcome) {
  check(outcome.error());
  return *std::move(outcome);
}

/// A decimal number within limits, as the value of `option`.
std::uint64_t parse_number(const std::string& option, const std::string& text, std::uint64_t least,
                           std::uint64_t most);

/// From now on, no line shows the password of an address that is among these words, even if it was
/// typed in the wrong place.
void hide_passwords_in(const std::vector<std::string>& words);

// Each writes one line, made printable.
void print(const std::string& line);
void warn(const std::string& line);
void complain(const std::string& line);

/// Writes a line of JSON as it is, since a program will read the names in it.
void print_verbatim(const std::string& line);

/// Whether `warn` has written anything.
bool has_warned();

/// Shows the progress of a long build on standard error, if that is a terminal.
class progress_meter {
 public:
  explicit progress_meter(std::string task) : task_(std::move(task)) {}
  progress_meter(const progress_meter&) = delete;
  progress_meter(progress_meter&&) = delete;
  progress_meter& operator=(const progress_meter&) = delete;
  progress_meter& operator=(progress_meter&&) = delete;
  ~progress_meter() { erase(); }

  bool operator()(std::uint64_t done, std::uint64_t total);

 private:
  using clock = std::chrono::steady_clock;
  void erase();

  std::string task_;
  clock::time_point started_ = clock::now();
  clock::time_point updated_ = started_;
  std::optional<std::uint64_t> first_;  ///< A resumed build does not start at zero.
  std::size_t shown_ = 0;
};

}  // namespace cli
