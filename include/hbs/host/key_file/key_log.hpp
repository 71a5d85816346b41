// KEY.log: lines that are only ever added, each durably. What they say is up to the program.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <system_error>

#include "hbs/host/key_file/cache_file.hpp"
#include "hbs/host/os/file_lock.hpp"

namespace hbs::inline HBS_ISA {

/// The log beside a key file, to which a program adds lines durably. What the lines say is up to
/// the program. A key has a log whenever the file at `path_of(key)` exists.
class key_log {
 public:
  /// Returns the path that the key's log has, or would have: that of the key file with `.log`
  /// added. If `key` is a link, the log is beside the file that it leads to, unless the only log is
  /// beside the link.
  static std::filesystem::path path_of(const std::filesystem::path& key) {
    const std::filesystem::path real = detail::cache_path_of(key).replace_extension(".log");
    const std::filesystem::path named = std::filesystem::path(key) += ".log";
    return !os::name_is_taken(real) && os::name_is_taken(named) ? named : real;
  }

  /// Finds the log of the key file `key`. A key without a log is no error, and gives an empty
  /// `path()`. It gives `status::log_failed` if the log cannot be written, is not a regular file,
  /// or is really a key, a witness or a cache.
  static host_result<key_log> open(const std::filesystem::path& key) {
    key_log found(path_of(key));
    if (!os::name_is_taken(found.path_)) {
      if (errno != ENOENT && errno != ENAMETOOLONG) return found.failed("find");
      return key_log({});
    }
    const auto info = os::status_of(found.path_);
    if (info && !info->is_regular) return found.unfit("not a regular file");
    if (!os::descriptor(found.path_, os::open_mode::read_and_append)) return found.failed("write");
    const auto kind = kind_of_file(found.path_, detail::long_key_file_size);
    if (!kind) return host_error{status::log_failed, kind.error().message};
    if (kind->role != file_role::other) return found.unfit(to_string(*kind));
    return found;
  }

  /// Returns the log's path, which is empty if the key has no log.
  [[nodiscard]] const std::filesystem::path& path() const HBS_LIFETIME_BOUND { return path_; }

  /// Adds `lines`, each of which must end in a newline, and returns once no crash can lose them. If
  /// the key has no log, it does nothing. Its only error is `status::log_failed`.
  ///
  /// It reads only the log's last byte, so it takes no longer for a long log.
  [[nodiscard]] host_error append(std::string_view lines) const {
    using namespace detail;
    if (path_.empty()) return {};
    const descriptor file(path_, open_mode::read_and_append);
    if (!file) return failed("write");
    const file_lock lock(file, lock_kind::exclusive);
    const auto info = lock ? file.status() : std::nullopt;
    if (!info) return failed("lock");
    // Whoever made the file may not have synced its name.
    if (info->size == 0 && !sync_folder(real_path(path_).parent_path()))
      return failed("sync the folder of");
    bytes<1> last{'\n'};
    if (info->size != 0 && !file.read(last, info->size - 1)) return failed("read");
    // A crash may have left half a line, which must not spoil the next.
    const std::string text = (last[0] == '\n' ? "" : "\n") + std::string(lines);
    if (file.write(bytes_of(text), info->size) && file.sync_data()) return {};
    host_error error = failed("write");
    std::error_code half_a_line_may_stay;
    std::filesystem::resize_file(path_, info->size, half_a_line_may_stay);
    return error;
  }

 private:
  explicit key_log(std::filesystem::path path) : path_(std::move(path)) {}

  [[nodiscard]] host_error failed(const std::string& action) const {
    return os::system_error(action + " the log", path_, status::log_failed);
  }

  [[nodiscard]] host_error unfit(const std::string& what) const {
    return {status::log_failed,
            path_.string() + " has the name of the key's log, but it is " + what};
  }

  std::filesystem::path path_;
};

}  // namespace hbs::inline HBS_ISA
