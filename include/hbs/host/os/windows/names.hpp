// The names of files and folders on Windows. linux/names.hpp says what each function must do.
#pragma once

#include <cerrno>
#include <filesystem>
#include <optional>

#include "hbs/host/os/windows/paths.hpp"

namespace hbs::inline HBS_ISA::os {

inline std::optional<file_status> status_of(const std::filesystem::path& path) {
  // Even to look at a pipe would use up its one connection.
  if (!detail::is_pipe(detail::absolute_path(path))) return detail::open_to_look(path).status();
  file_status pipe{};
  pipe.is_pipe = true;
  return pipe;
}

inline bool name_is_taken(const std::filesystem::path& path) {
  return detail::succeeded(::GetFileAttributesW(path.c_str()) != INVALID_FILE_ATTRIBUTES ? TRUE
                                                                                         : FALSE);
}

}  // namespace hbs::inline HBS_ISA::os

namespace hbs::inline HBS_ISA::detail {

inline descriptor create_nameless(const std::filesystem::path& /*folder*/, audience /*users*/) {
  return {};
}

inline descriptor create_named(const std::filesystem::path& name, audience users) {
  descriptor made;
  const auto create = [&](SECURITY_ATTRIBUTES* security) {
    made = {name, read_and_write, CREATE_NEW, FILE_ATTRIBUTE_NORMAL, security};
    return true;
  };
  users == audience::owner ? for_owner_alone(create) : create(nullptr);
  return made;
}

[[nodiscard]] inline bool remove_name(const std::filesystem::path& name) {
  return succeeded(::DeleteFileW(name.c_str()));
}

[[nodiscard]] inline bool give_name(const descriptor& /*file*/, const std::filesystem::path& old,
                                    const std::filesystem::path& name) {
  return succeeded(::MoveFileExW(old.c_str(), name.c_str(), MOVEFILE_WRITE_THROUGH));
}

[[nodiscard]] inline bool replace_name(const std::filesystem::path& old,
                                       const std::filesystem::path& name) {
  constexpr DWORD how = MOVEFILE_WRITE_THROUGH | MOVEFILE_REPLACE_EXISTING;
  // A file that is open cannot be replaced, and a reader or a virus scanner soon lets go.
  for (unsigned tries = 20; !succeeded(::MoveFileExW(old.c_str(), name.c_str(), how)); --tries) {
    if (tries == 0 || (errno != EACCES && errno != EBUSY)) return false;
    ::Sleep(50);
  }
  return true;
}

[[nodiscard]] inline bool make_folder(const std::filesystem::path& folder) {
  return for_owner_alone([&](SECURITY_ATTRIBUTES* security) {
    return succeeded(::CreateDirectoryW(folder.c_str(), security));
  });
}

[[nodiscard]] inline bool sync_folder(const std::filesystem::path& folder) {
  const descriptor directory(folder, FILE_ADD_FILE, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
  // Only one who may write to a folder can flush it, and not on every file system.
  if (directory && directory.sync_all()) return true;
  return errno == EACCES || errno == EINVAL || errno == EROFS || errno == EBUSY;
}

inline descriptor open_lock_file(const std::filesystem::path& name) {
  return {name, read_and_write, OPEN_ALWAYS, FILE_ATTRIBUTE_HIDDEN};
}

/// It stays, since a name that is removed cannot be made again while another process has it open.
inline void discard_lock_file(const std::filesystem::path& /*name*/) {}

inline constexpr const char* how_to_restrict = "remove all but its owner from its access list";

}  // namespace hbs::inline HBS_ISA::detail
