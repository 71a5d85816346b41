// Where a path leads, on Windows. linux/paths.hpp says what each function must do. MinGW's
// std::filesystem cannot serve: it takes \\server\share for a folder on the current drive.
#pragma once

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <string>

#include "hbs/host/os/windows/descriptor.hpp"

namespace hbs::inline HBS_ISA::detail {

/// What `fill(buffer, size)` gives, as `C:\...` or `\\server\share\...` unless it is a device.
template <class Fill>
std::filesystem::path path_from(const Fill& fill) {
  std::wstring path(fill(nullptr, 0) + 1, L'\0');
  const DWORD size = fill(path.data(), static_cast<DWORD>(path.size()));
  path.resize(succeeded(size != 0 && size < path.size() ? TRUE : FALSE) ? size : 0);
  if (!path.starts_with(LR"(\\?\)") && !path.starts_with(LR"(\\.\)")) return path;
  if (::_wcsnicmp(&path[4], LR"(UNC\)", 4) == 0) return path.erase(2, 6);
  return path.find(LR"(:\)") == 5 ? path.substr(4) : path;
}

inline std::filesystem::path absolute_path(const std::filesystem::path& path) {
  return path_from([&](wchar_t* out, DWORD size) {
    return ::GetFullPathNameW(path.c_str(), size, out, nullptr);
  });
}

inline descriptor open_to_look(const std::filesystem::path& path) {
  return {path, FILE_READ_ATTRIBUTES, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS};
}

}  // namespace hbs::inline HBS_ISA::detail

namespace hbs::inline HBS_ISA::os {

/// Past mapped drives, too. The usual form fails under a folder that may not be listed, and on a
/// volume that has no letter, so the others are tried after it.
inline std::filesystem::path real_path(const descriptor& file) {
  constexpr std::array<DWORD, 4> forms{VOLUME_NAME_DOS, VOLUME_NAME_DOS | FILE_NAME_OPENED,
                                       VOLUME_NAME_GUID, VOLUME_NAME_GUID | FILE_NAME_OPENED};
  for (const DWORD form : forms) {
    std::filesystem::path found = detail::path_from([&](wchar_t* out, DWORD size) {
      return ::GetFinalPathNameByHandleW(file.get(), out, size, form);
    });
    if (!found.empty()) return found;
  }
  return {};
}

inline std::filesystem::path real_path(const std::filesystem::path& path) {
  const descriptor file = detail::open_to_look(path);
  return file ? real_path(file) : std::filesystem::path();
}

}  // namespace hbs::inline HBS_ISA::os

namespace hbs::inline HBS_ISA::detail {

/// The next three take an absolute path. A volume without a letter is `\\?\Volume{...}`.
inline bool is_on_share(const std::filesystem::path& path) {
  return path.native().starts_with(LR"(\\)") && !path.native().starts_with(LR"(\\?\)");
}

inline bool is_root(const std::filesystem::path& path) {
  const std::wstring& text = path.native();
  return text.starts_with(LR"(\\)") ? std::ranges::count(text, L'\\') <= 3
                                    : !path.has_relative_path();
}

inline bool is_pipe(const std::filesystem::path& path) {
  const std::wstring& text = path.native();
  const std::size_t share = text.starts_with(LR"(\\)") ? text.find(L'\\', 2) : std::wstring::npos;
  return share != std::wstring::npos && ::_wcsnicmp(&text[share], LR"(\pipe\)", 6) == 0;
}

/// The variable's value, if that is an absolute path.
inline std::filesystem::path folder_in(const wchar_t* variable) {
  const wchar_t* const value = ::_wgetenv(variable);
  const std::filesystem::path folder = value != nullptr ? value : L"";
  const bool is_absolute = folder.is_absolute() || folder.native().starts_with(L"//") ||
                           folder.native().starts_with(LR"(\\)");
  return is_absolute ? folder : std::filesystem::path();
}

inline bool state_home_is_ignored() {
  const wchar_t* const value = ::_wgetenv(L"XDG_STATE_HOME");
  return value != nullptr && *value != L'\0' && folder_in(L"XDG_STATE_HOME").empty();
}

/// XDG_STATE_HOME, as on Linux; or else the part of the profile that does not roam.
inline std::filesystem::path user_state_folder() {
  const std::filesystem::path chosen = folder_in(L"XDG_STATE_HOME");
  return chosen.empty() ? folder_in(L"LOCALAPPDATA") : chosen;
}

}  // namespace hbs::inline HBS_ISA::detail
