// A file's name, which the command keeps as text: the bytes that were typed, or on Windows, UTF-8.
#pragma once

#include <filesystem>
#include <string>

#include "console.hpp"
#include "hbs/host/key_header.hpp"

namespace cli {

/// Every name must pass through this. Under MinGW, a path made from a std::string is read as
/// Latin-1.
inline std::filesystem::path as_path(const std::string& name) {
  return std::u8string(name.begin(), name.end());
}

inline auto status_of(const std::string& name) { return hbs::detail::status_of(as_path(name)); }
inline bool name_is_taken(const std::string& name) {
  return hbs::detail::name_is_taken(as_path(name));
}

/// Opens nothing but a regular file.
inline bool is_key_file(const std::string& name) {
  const auto kind = hbs::detail::kind_of_file(as_path(name), hbs::detail::state_file_size);
  return kind && kind->format == hbs::detail::private_format::hbs;
}

inline hbs::host_error error_in(const std::string& name, hbs::status code) {
  return hbs::detail::error_in(as_path(name), code);
}

/// For the system call that has just failed.
inline hbs::host_error cannot(const char* action, const std::string& name) {
  return hbs::detail::system_error(action, as_path(name));
}

}  // namespace cli
