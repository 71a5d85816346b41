// Where a path leads, on Linux.
#pragma once

#include <pwd.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <system_error>

#include "hbs/host/os/system_types.hpp"

namespace hbs::inline HBS_ISA::os {

/// Returns the absolute path with every link followed. It is empty if nothing is there, or the path
/// cannot be followed.
inline std::filesystem::path real_path(const std::filesystem::path& path) {
  std::error_code failed;
  std::filesystem::path real = std::filesystem::canonical(path, failed);
  if (!failed) return real;
  errno = failed.value();
  return {};
}

}  // namespace hbs::inline HBS_ISA::os

namespace hbs::inline HBS_ISA::detail {

/// Empty if that fails, as it does for an empty path.
inline std::filesystem::path absolute_path(const std::filesystem::path& path) {
  std::error_code failed;
  std::filesystem::path whole = std::filesystem::absolute(path, failed);
  if (failed) whole.clear();
  return whole;
}

/// Whether an absolute path has no folder above it.
inline bool is_root(const std::filesystem::path& path) { return !path.has_relative_path(); }

/// Whether XDG_STATE_HOME has a value that `user_state_folder` passes over.
inline bool state_home_is_ignored() {
  // NOLINTNEXTLINE(concurrency-mt-unsafe): safe unless another thread changes the environment
  const char* const state = std::getenv("XDG_STATE_HOME");
  return state != nullptr && *state != '\0' && *state != '/';
}

/// By the XDG Base Directory Specification, which ignores a relative path. Empty if there is none.
inline std::filesystem::path user_state_folder() {
  const auto is_absolute = [](const char* path) { return path != nullptr && *path == '/'; };
  // NOLINTBEGIN(concurrency-mt-unsafe): safe unless another thread changes the environment
  const char* const state = std::getenv("XDG_STATE_HOME");
  const char* home = std::getenv("HOME");
  // NOLINTEND(concurrency-mt-unsafe)
  if (is_absolute(state)) return state;
  ::passwd user{};
  ::passwd* found = nullptr;
  std::array<char, 4096> text{};
  if (!is_absolute(home) &&
      ::getpwuid_r(::geteuid(), &user, text.data(), text.size(), &found) == 0 && found != nullptr) {
    home = user.pw_dir;
  }
  return is_absolute(home) ? std::filesystem::path(home) / ".local/state" : "";
}

}  // namespace hbs::inline HBS_ISA::detail
