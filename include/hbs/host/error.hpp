// Errors that can name a file.
#pragma once

#include <cerrno>
#include <filesystem>
#include <string>
#include <string_view>
#include <system_error>

#include "hbs/base/status.hpp"

namespace hbs {

/// A `status` with a message that names the file. Like `std::error_code`, it is true when there is
/// an error.
struct [[nodiscard]] host_error {
  status code = status::ok;    ///< What went wrong, or `status::ok`.
  std::string message = "ok";  ///< A sentence for a person, with the file and the system's reason.

  /// Returns true if there is an error.
  HBS_PER_ISA explicit operator bool() const { return code != status::ok; }
};

/// Returns the error's message.
HBS_PER_ISA inline std::string to_string(const host_error& error) { return error.message; }

/// A `result` whose error is a `host_error`. The functions that work on files return it.
template <class T>
using host_result = result<T, host_error>;

}  // namespace hbs

namespace hbs::inline HBS_ISA::os {

/// Returns the error for the system call that has just failed. Its message is "cannot ACTION PATH:
/// REASON", with the reason taken from `errno`.
inline host_error system_error(std::string_view action, const std::filesystem::path& path,
                               status code = status::io_failed) {
  const std::string reason = std::generic_category().message(errno);
  return {code, "cannot " + std::string(action) + " " + path.string() + ": " + reason};
}

}  // namespace hbs::inline HBS_ISA::os

namespace hbs::inline HBS_ISA::detail {

inline host_error plain_error(status code) { return {code, to_string(code)}; }

inline host_error error_in(const std::filesystem::path& path, status code) {
  return {code, path.string() + ": " + to_string(code)};
}

}  // namespace hbs::inline HBS_ISA::detail
