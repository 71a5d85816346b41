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

/// Says what a `host_warning` is about. Later releases may add values.
enum class warning_kind : std::uint8_t {
  running_low,           ///< The key has few indexes left; see `key_file::warn_if_low`.
  loose_mode,            ///< Someone other than its owner can read or write the key file.
  doubtful_file_system,  ///< The file system may lose or roll back what was synced.
  witness_missing,       ///< The key has no witness, or had none until this call made one.
  witness_behind,        ///< The key has signed without this witness, or a commit was cut short.
  was_stale,             ///< A stale copy has advanced, and only one copy may go on signing.
  state_damaged,         ///< One of the two copies of the state or the header is damaged.
  cache_rebuilt,         ///< The cache was missing, stale or damaged, and has been rebuilt.
  cache_not_kept,        ///< The cache file cannot be written, so changes stay in memory.
  resumed,               ///< Key generation goes on from an interrupted run.
  not_resumed,           ///< An interrupted run has lost its cache, so it starts again.
  setting_ignored,       ///< `XDG_STATE_HOME` is ignored, since it is not an absolute path.
  witness_unchecked,     ///< A check against the key's witnesses could not be made in full.
  not_logged,            ///< The key has a log, and this program does not write to it.
};

/// Something that a person should know, but that did not stop the call.
struct host_warning {
  warning_kind kind;    ///< What the warning is about.
  std::string message;  ///< A sentence for a person.
};

/// Writes a warning to standard error. It is the default of `key_options::on_warning`.
HBS_PER_ISA inline void print_warning(const host_warning& warning) {
  static_cast<void>(std::fputs(("hbs: warning: " + warning.message + "\n").c_str(), stderr));
}

/// The names by which error messages suggest a remedy. The defaults are the library's own names. A
/// program puts its own commands and flags here.
struct remedy_names {
  /// What a user runs to split a key.
  std::string split = "`split_key_file`";
  /// What a user sets to accept a network file system.
  std::string allow_network_fs = "`key_options::allow_network_fs`";
  /// Returns what a user runs to catch the key file `key` up with its witness in `folder`. If it is
  /// empty, messages name `key_file::advance_to_witness`.
  std::function<std::string(const std::string& key, const std::string& folder)> catch_up = nullptr;
  /// What a user runs to give a key a new witness.
  std::string move_witness = "`move_witness`";
};

/// Options for making and opening key files. The defaults are the safe ones.
struct key_options {
  /// Whether to use a witness, which is a second record of the key's range, kept apart from the key
  /// file. A copy of the key that is behind its witness is refused with `status::stale_copy`.
  bool use_witness = true;
  /// The folder that holds the witness. If it is empty, the folder is the one that the `hbs`
  /// command uses: `$XDG_STATE_HOME/hbs`, or else `~/.local/state/hbs` or `%LOCALAPPDATA%\hbs`.
  std::filesystem::path witness_folder = "";
  /// Whether to trust NFS, SMB and the like to honour locks and syncs. If it is off, a key or a
  /// witness on one is refused with `status::network_file_system`.
  bool allow_network_fs = false;
  /// Is called with each warning, unless it is empty. The key may be locked at the time, so the
  /// callback must not use the key.
  std::function<void(const host_warning&)> on_warning = print_warning;
  /// The names by which error messages suggest a remedy.
  remedy_names remedies{};
  /// Decrypts an encrypted key that is opened, and encrypts a key that is made. Without one, a new
  /// key is stored in the clear.
  std::shared_ptr<key_cipher> cipher = nullptr;
  /// A service that keeps the witness, in place of `witness_folder`. It implies `require_witness`.
  std::shared_ptr<witness_service> remote_witness = nullptr;
  /// Whether a key that is made with these options will refuse to sign without its witness. The
  /// refusal is `status::witness_required`.
  bool require_witness = false;
  /// Set this if your program writes each signature to the key's `key_log`. A key that is made then
  /// gets an empty log. If it is off, opening a `file_signer` on a key that has a log gives a
  /// warning.
  bool keeps_log = false;
  /// How many indexes a commit for signing must leave in the key. Once only that many are left,
  /// signing fails with `status::at_minimum`.
  std::uint64_t min_remaining = 0;
};

}  // namespace hbs

namespace hbs::inline HBS_ISA::detail {

inline void warn(const key_options& options, warning_kind kind, const std::filesystem::path& path,
                 const std::string& what) {
  if (options.on_warning) options.on_warning({kind, path.string() + ": " + what});
}

}  // namespace hbs::inline HBS_ISA::detail
