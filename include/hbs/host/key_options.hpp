// The options for key files: how they are guarded, and where their warnings go.
#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <functional>
#include <string>
#include <utility>

#include "hbs/base/attributes.hpp"

namespace hbs {

/// What a host_warning is about. Later releases may add values.
enum class warning_kind : std::uint8_t {
  running_low,
  loose_mode,            ///< Others than its owner can read or write the key file.
  doubtful_file_system,  ///< It may lose or roll back what was synced.
  witness_missing,
  witness_behind,  ///< The key has signed without this witness, or a commit was cut short.
  was_stale,       ///< A stale copy has advanced, and now any other copy is stale.
  state_damaged,   ///< One of two copies, in the key or in its witness.
  cache_rebuilt,
  cache_not_kept,
  resumed,  ///< Key generation goes on from an interrupted one.
  not_resumed,
  setting_ignored,    ///< XDG_STATE_HOME is not an absolute path.
  witness_unchecked,  ///< A witness or its folder could not tell all that was asked of it.
};

/// Something that a person should know, though the call went on.
struct host_warning {
  warning_kind kind;
  std::string message;  ///< A sentence for a person.
};

/// The default of key_options::on_warning: it writes to standard error.
HBS_PER_ISA inline void print_warning(const host_warning& warning) {
  static_cast<void>(std::fputs(("hbs: warning: " + warning.message + "\n").c_str(), stderr));
}

/// How messages name the remedies that they suggest. A program puts its own commands here.
struct remedy_names {
  std::string split = "`split_key_file`";
  std::string allow_network_fs = "`key_options::allow_network_fs`";
  /// Names what catches a key up with the witness in a folder. It may be empty.
  std::function<std::string(const std::string& key, const std::string& folder)> catch_up = nullptr;
};

/// The defaults are the safe ones.
struct key_options {
  /// Keep the key's last range in a second place too, and refuse a copy that is behind it.
  bool use_witness = true;
  /// The witness's folder. Empty means $XDG_STATE_HOME/hbs, or else ~/.local/state/hbs or
  /// %LOCALAPPDATA%\hbs.
  std::filesystem::path witness_folder = "";
  /// Trust a network file system to honour locks and syncs.
  bool allow_network_fs = false;
  /// Hears each warning. It may be called while the key is locked, so it must not use the key.
  std::function<void(const host_warning&)> on_warning = print_warning;
  remedy_names remedies{};
};

}  // namespace hbs

namespace hbs::inline HBS_ISA::detail {

inline void warn(const key_options& options, warning_kind kind, const std::filesystem::path& path,
                 const std::string& what) {
  if (options.on_warning) options.on_warning({kind, path.string() + ": " + what});
}

}  // namespace hbs::inline HBS_ISA::detail
