// A file that appears whole, or not at all.
#pragma once

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <string>
#include <utility>

#include "hbs/host/descriptor.hpp"
#include "hbs/host/error.hpp"

namespace hbs::inline HBS_ISA::detail {

/// Makes the names in a folder durable.
[[nodiscard]] inline bool sync_folder(const std::filesystem::path& folder) {
  const descriptor directory(folder, O_RDONLY | O_DIRECTORY);
  // A drop box cannot be opened, and some file systems have no directory to sync.
  return directory ? directory.sync_all() || errno == EINVAL || errno == EROFS : errno == EACCES;
}

/// Makes an absolute path exist, for its owner alone, and durably: even the folders that were there
/// may have been made by a process that died before it synced them.
[[nodiscard]] inline bool make_folders(const std::filesystem::path& folder) {
  if (!folder.has_relative_path()) return true;
  const std::filesystem::path parent = folder.parent_path();
  if (!make_folders(parent)) return false;  // NOLINT(misc-no-recursion): once for each name
  if (!status_of(folder) && ::mkdir(folder.c_str(), 0700) != 0 && errno != EEXIST) return false;
  return sync_folder(parent);
}

/// It has no name until it is published, so even SIGKILL leaves nothing behind. Where the file
/// system cannot do that, it has a hidden name beside the target.
class new_file {
 public:
  enum durability : std::uint8_t { lazily, durably };

  static host_result<new_file> beside(const std::filesystem::path& target, ::mode_t mode) {
    new_file made(target);
    file_status existing{};
    // Catches a name that is too long, or a path through a file, before any work is done.
    if (::lstat(target.c_str(), &existing) != 0 && errno != ENOENT)
      return system_error("create", target);
    if (!target.has_filename())
      return host_error{status::io_failed, "'" + target.string() + "' is not a file name"};
    if (::access("/proc/self/fd", X_OK) == 0)
      made.file_ = {made.folder(), O_TMPFILE | O_RDWR, mode};
    const auto create = [&](const std::filesystem::path& name) {
      made.file_ = {name, O_CREAT | O_EXCL | O_RDWR, mode};
      return static_cast<bool>(made.file_);
    };
    if (!made.file_ && !made.take_hidden_name(create)) return system_error("create", target);
    return made;
  }

  new_file(const new_file&) = delete;
  new_file& operator=(const new_file&) = delete;
  new_file(new_file&& other) noexcept
      : target_(std::move(other.target_)),
        hidden_(std::exchange(other.hidden_, {})),
        file_(std::move(other.file_)) {}
  new_file& operator=(new_file&&) = delete;
  ~new_file() {
    if (!hidden_.empty()) ::unlink(hidden_.c_str());
  }

  [[nodiscard]] const descriptor& file() const { return file_; }

  [[nodiscard]] host_error write(byte_view contents) const {
    return file_.write(contents, 0) ? host_error{} : system_error("write", target_);
  }

  /// Syncs the file, names it unless the name is taken, and syncs the directory.
  [[nodiscard]] host_error publish() {
    if (!file_.sync_all()) return system_error("write", target_);
    if (!link_to(target_) && !rename_without_replacing()) {
      return errno == EEXIST ? error_in(target_, status::already_exists)
                             : system_error("create", target_);
    }
    if (!hidden_.empty()) ::unlink(std::exchange(hidden_, {}).c_str());
    return sync_name();
  }

  /// As `publish`, but takes the place of a file with that name. `lazily`, it syncs nothing: no
  /// process sees a part of it, but a power cut may leave one.
  [[nodiscard]] host_error replace(durability how) {
    const auto finish = [&] { return how == durably ? sync_name() : host_error{}; };
    if (how == durably && !file_.sync_all()) return system_error("write", target_);
    if (hidden_.empty() && link_to(target_)) return finish();
    const auto link = [&](const std::filesystem::path& name) { return link_to(name); };
    if ((hidden_.empty() && !take_hidden_name(link)) ||
        ::rename(hidden_.c_str(), target_.c_str()) != 0) {
      return system_error("write", target_);
    }
    hidden_.clear();
    return finish();
  }

 private:
  explicit new_file(std::filesystem::path target) : target_(std::move(target)) {}

  [[nodiscard]] std::filesystem::path folder() const {
    return target_.has_parent_path() ? target_.parent_path() : ".";
  }

  template <class Claim>
  bool take_hidden_name(const Claim& claim) {
    for (unsigned attempt = 0; attempt < 1000; ++attempt) {
      auto name = folder() / (".hbs-" + std::to_string(::getpid()) + "-" + std::to_string(attempt));
      if (claim(name)) {
        hidden_ = std::move(name);
        return true;
      }
      if (errno != EEXIST) break;
    }
    return false;
  }

  [[nodiscard]] bool link_to(const std::filesystem::path& name) const {
    const std::string self =
        hidden_.empty() ? "/proc/self/fd/" + std::to_string(file_.get()) : hidden_.string();
    return ::linkat(AT_FDCWD, self.c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) == 0;
  }

  /// For file systems without hard links, such as a FAT stick.
  bool rename_without_replacing() {
    if (errno == EEXIST || hidden_.empty()) return false;
    if (::renameat2(AT_FDCWD, hidden_.c_str(), AT_FDCWD, target_.c_str(), RENAME_NOREPLACE) != 0)
      return false;
    hidden_.clear();
    return true;
  }

  [[nodiscard]] host_error sync_name() const {
    return sync_folder(folder()) ? host_error{} : system_error("sync", folder());
  }

  std::filesystem::path target_;
  std::filesystem::path hidden_;
  descriptor file_;
};

/// Whether anything, even a dangling link, has this name.
inline bool name_is_taken(const std::filesystem::path& path) {
  file_status info{};
  return ::lstat(path.c_str(), &info) == 0;
}

}  // namespace hbs::inline HBS_ISA::detail
