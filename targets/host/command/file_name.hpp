// A file's name, which the command keeps as text: the bytes that were typed, or on Windows, UTF-8.
#pragma once

#include <filesystem>
#include <string>

#include "console.hpp"

namespace cli {

/// Every name must pass through this. Under MinGW, a path made from a std::string is read as
/// Latin-1.
inline std::filesystem::path as_path(const std::string& name) {
  return std::u8string(name.begin(), name.end());
}

inline auto status_of(const std::string& name) { return hbs::os::status_of(as_path(name)); }
inline bool name_is_taken(const std::string& name) { return hbs::os::name_is_taken(as_path(name)); }

inline hbs::host_error error_in(const std::string& name, hbs::status code) {
  return {code, name + ": " + to_string(code)};
}

/// For the system call that has just failed.
inline hbs::host_error cannot(const char* action, const std::string& name) {
  return hbs::os::system_error(action, as_path(name));
}

}  // namespace cli
