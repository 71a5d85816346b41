// The options for key files: how they are guarded, and where their warnings go.
#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <utility>

#include "hbs/host/key_cipher.hpp"
#include "hbs/host/witness/witness_service.hpp"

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
  not_logged,         ///< The key has a log, and this program does not write to it.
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
  std::string move_witness = "`move_witness`";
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
  /// Decrypts a key that is opened, and encrypts one that is made.
  std::shared_ptr<key_cipher> cipher = nullptr;
  /// Keeps the witness, in place of a folder. A key that is made with one requires its witness.
  std::shared_ptr<witness_service> remote_witness = nullptr;
  /// A key that is made will refuse to sign without its witness.
  bool require_witness = false;
  /// The program writes each signature to the key's `key_log`. A key that is made gets an empty
  /// one.
  bool keeps_log = false;
  /// A commit for signing leaves at least this many indexes in the key.
  std::uint64_t min_remaining = 0;
};

}  // namespace hbs

namespace hbs::inline HBS_ISA::detail {

inline void warn(const key_options& options, warning_kind kind, const std::filesystem::path& path,
                 const std::string& what) {
  if (options.on_warning) options.on_warning({kind, path.string() + ": " + what});
}

}  // namespace hbs::inline HBS_ISA::detail
