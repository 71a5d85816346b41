// A file that appears whole, or not at all.
#pragma once

#include <cerrno>
#include <filesystem>
#include <string>

#include "hbs/host/error.hpp"
#include "hbs/host/os/system.hpp"

namespace hbs::inline HBS_ISA::detail {

/// Makes an absolute path exist, for its owner alone, and durably: even the folders that were there
/// may have been made by a process that died before it synced them.
[[nodiscard]] inline bool make_folders(const std::filesystem::path& folder) {
  if (is_root(folder)) return true;
  const std::filesystem::path parent = folder.parent_path();
  if (!make_folders(parent)) return false;
  if (!status_of(folder) && !make_folder(folder) && errno != EEXIST) return false;
  return sync_folder(parent);
}

}  // namespace hbs::inline HBS_ISA::detail

namespace hbs::inline HBS_ISA::os {

/// A file that appears whole or not at all. Make it with `beside`, write it, and then call
/// `publish` or `replace`. If it is destroyed before that, the file is discarded.
///
/// It has no name until it is published, so even SIGKILL leaves nothing behind. Where the system
/// cannot do that, it has a hidden name beside the target. Its functions report a failed system
/// call as `status::io_failed`.
class new_file {
 public:
  /// Says whether `replace` syncs.
  enum durability : std::uint8_t {
    lazily,  ///< It syncs nothing. No process sees half a file, but a power cut may leave one.
    durably  ///< It syncs the file and its folder.
  };

  /// Makes an empty file in the folder of `target`, which is the name that it will get. `users`
  /// says who may use it.
  static host_result<new_file> beside(const std::filesystem::path& target, audience users) {
    new_file made(target);
    // Catches a name that is too long, or a path through a file, before any work is done.
    if (!name_is_taken(target) && errno != ENOENT) return system_error("create", target);
    if (!target.has_filename())
      return host_error{status::io_failed, "'" + target.string() + "' is not a file name"};
    made.file_ = detail::create_nameless(made.folder(), users);
    const auto create = [&](const std::filesystem::path& name) {
      made.file_ = detail::create_named(name, users);
      return static_cast<bool>(made.file_);
    };
    if (!made.file_ && !made.take_hidden_name(create)) return system_error("create", target);
    return made;
  }

  new_file(const new_file&) = delete;
  new_file& operator=(const new_file&) = delete;
  /// Takes over the unfinished file.
  new_file(new_file&& other) noexcept
      : target_(std::move(other.target_)),
        hidden_(std::exchange(other.hidden_, {})),
        file_(std::move(other.file_)) {}
  new_file& operator=(new_file&&) = delete;
  /// Discards the file, unless it has been given its name.
  ~new_file() {
    if (!hidden_.empty()) static_cast<void>(detail::remove_name(hidden_));
  }

  /// Returns the open file, for a caller that writes it in pieces.
  [[nodiscard]] const descriptor& file() const { return file_; }

  /// Writes `contents` at the start of the file.
  [[nodiscard]] host_error write(byte_view contents) const {
    return file_.write(contents, 0) ? host_error{} : system_error("write", target_);
  }

  /// Syncs the file, gives it its name, and syncs the folder. If the name is taken, it gives
  /// `status::already_exists` and replaces nothing.
  [[nodiscard]] host_error publish() {
    if (!file_.sync_all()) return system_error("write", target_);
    if (!detail::give_name(file_, hidden_, target_)) {
      return errno == EEXIST ? detail::error_in(target_, status::already_exists)
                             : system_error("create", target_);
    }
    hidden_.clear();
    return sync_name();
  }

  /// Gives the file its name, in place of any file that has that name.
  [[nodiscard]] host_error replace(durability how) {
    const auto finish = [&] { return how == durably ? sync_name() : host_error{}; };
    const auto name = [&](const std::filesystem::path& as) {
      return detail::give_name(file_, {}, as);
    };
    if (how == durably && !file_.sync_all()) return system_error("write", target_);
    if (hidden_.empty() && name(target_)) return finish();
    if ((hidden_.empty() && !take_hidden_name(name)) || !detail::replace_name(hidden_, target_))
      return system_error("write", target_);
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
    const std::string start = ".hbs-" + std::to_string(detail::process_id()) + "-";
    for (unsigned attempt = 0; attempt < 1000; ++attempt) {
      std::filesystem::path name = folder() / (start + std::to_string(attempt));
      if (claim(name)) {
        hidden_ = std::move(name);
        return true;
      }
      // On Windows, a name that was removed is denied until its file is closed.
      if (errno != EEXIST && errno != EACCES) break;
    }
    return false;
  }

  [[nodiscard]] host_error sync_name() const {
    return detail::sync_folder(folder()) ? host_error{} : system_error("sync", folder());
  }

  std::filesystem::path target_;
  std::filesystem::path hidden_;
  descriptor file_;
};

}  // namespace hbs::inline HBS_ISA::os
