// The names of files and folders on Linux.
#pragma once

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <optional>
#include <string>

#include "hbs/host/os/linux/descriptor.hpp"

namespace hbs::inline HBS_ISA::os {

/// Returns the status of the file that `path` leads to, following links, or nothing if that fails.
inline std::optional<file_status> status_of(const std::filesystem::path& path) {
  struct ::stat info{};
  if (::stat(path.c_str(), &info) != 0) return std::nullopt;
  return detail::status_from(info);
}

/// Returns whether anything has this name, even a broken link. If it returns false, `errno` is
/// `ENOENT` for a name that is free, and another value if the system could not tell.
inline bool name_is_taken(const std::filesystem::path& path) {
  struct ::stat info{};
  return ::lstat(path.c_str(), &info) == 0;
}

}  // namespace hbs::inline HBS_ISA::os

namespace hbs::inline HBS_ISA::detail {

constexpr ::mode_t mode_for(audience users) { return users == audience::owner ? 0600 : 0666; }

/// Not every file system can.
inline descriptor create_nameless(const std::filesystem::path& folder, audience users) {
  if (::access("/proc/self/fd", X_OK) != 0) return {};
  return {folder, O_TMPFILE | O_RDWR, mode_for(users)};
}

inline descriptor create_named(const std::filesystem::path& name, audience users) {
  return {name, O_CREAT | O_EXCL | O_RDWR, mode_for(users)};
}

[[nodiscard]] inline bool remove_name(const std::filesystem::path& name) {
  return ::unlink(name.c_str()) == 0;
}

/// Gives a file a name that is free, in place of the `old` one, which is empty if it had none.
[[nodiscard]] inline bool give_name(const descriptor& file, const std::filesystem::path& old,
                                    const std::filesystem::path& name) {
  const std::string self =
      old.empty() ? "/proc/self/fd/" + std::to_string(file.get()) : old.string();
  if (::linkat(AT_FDCWD, self.c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) == 0) {
    if (!old.empty()) static_cast<void>(remove_name(old));
    return true;
  }
  // For file systems without hard links, such as a FAT stick. musl has neither renameat2 nor its
  // flag, RENAME_NOREPLACE.
  constexpr unsigned no_replace = 1;
  return errno != EEXIST && !old.empty() &&
         ::syscall(SYS_renameat2, AT_FDCWD, old.c_str(), AT_FDCWD, name.c_str(), no_replace) == 0;
}

[[nodiscard]] inline bool replace_name(const std::filesystem::path& old,
                                       const std::filesystem::path& name) {
  return ::rename(old.c_str(), name.c_str()) == 0;
}

/// For its owner alone.
[[nodiscard]] inline bool make_folder(const std::filesystem::path& folder) {
  return ::mkdir(folder.c_str(), 0700) == 0;
}

/// Makes the names in a folder durable.
[[nodiscard]] inline bool sync_folder(const std::filesystem::path& folder) {
  const descriptor directory(folder, O_RDONLY | O_DIRECTORY, 0);
  // A drop box cannot be opened, and some file systems have no directory to sync.
  return directory ? directory.sync_all() || errno == EINVAL || errno == EROFS : errno == EACCES;
}

/// A file that is only there to be locked. It is made if it is missing.
inline descriptor open_lock_file(const std::filesystem::path& name) {
  return {name, O_CREAT | O_RDWR | O_NOFOLLOW, 0600};
}

/// Its holder calls this before it unlocks.
inline void discard_lock_file(const std::filesystem::path& name) { ::unlink(name.c_str()); }

/// How a person makes a file the owner's alone.
inline constexpr const char* how_to_restrict = "set its mode to 0600";

}  // namespace hbs::inline HBS_ISA::detail
