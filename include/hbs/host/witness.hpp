// A file cannot know that it was copied or restored. Its witness, kept elsewhere, does.
#pragma once

#include <cerrno>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <system_error>
#include <utility>

#include "hbs/encoding/fingerprint.hpp"
#include "hbs/host/file_lock.hpp"
#include "hbs/host/file_system.hpp"
#include "hbs/host/key_options.hpp"
#include "hbs/host/state_file.hpp"
#include "hbs/host/wording.hpp"
#include "hbs/runtime/names.hpp"

namespace hbs::inline HBS_ISA::detail {

/// The start of a witness's block 0.
struct witness_record {
  bytes<8> magic = witness_magic;
  std::uint32_t version = key_format_version;
  bytes<max_node_size> identity{};  ///< I, or PUB_SEED.
  parameters params;
  bytes<32> fingerprint{};  ///< Of the public key. Zeros, in a witness that does not name its key.

  [[nodiscard]] bool names_its_key() const { return fingerprint != bytes<32>{}; }
  [[nodiscard]] byte_view key_id() const {
    return byte_view(identity).first(is_lms(params.scheme)
                                         ? lms_id_size
                                         : lesser<std::size_t>(params.trees[0].n, max_node_size));
  }
};

/// A witness that is open and locked.
struct held_witness {
  state_file state;
  file_lock lock;
  mirror_reading reading{};
  witness_record record{};
};

/// Empty if there is none.
inline std::filesystem::path default_witness_folder() {
  const std::filesystem::path state = user_state_folder();
  return state.empty() ? state : state / "hbs";
}

inline void warn_of_ignored_setting(const key_options& options, const std::filesystem::path& key) {
  if (!options.use_witness || !options.witness_folder.empty() || !state_home_is_ignored()) return;
  warn(options, warning_kind::setting_ignored, key,
       "XDG_STATE_HOME is ignored, since it is not an absolute path, so the witness is in " +
           default_witness_folder().string());
}

/// The witness of one part of a key. It is opened anew for each commit.
class witness {
 public:
  enum class use : std::uint8_t { look, commit };

  static host_result<witness> of(const key_material& key, std::uint64_t part,
                                 const key_options& options) {
    witness named;
    named.path_ = absolute_path(options.witness_folder.empty() ? default_witness_folder()
                                                               : options.witness_folder);
    if (named.path_.empty()) {
      return host_error{status::witness_failed,
                        "there is no folder for the witness: set XDG_STATE_HOME, or name one"};
    }
    const byte_view identity =
        key.seed().last(is_lms(key.params.scheme) ? lms_id_size : key.root().size());
    copy(identity, named.record_.identity);
    named.record_.params = key.params;
    named.part_ = part;
    named.path_ /= in_hex(identity) + "-" + part_in_hex(part) + ".witness";
    return named;
  }

  /// A witness that is known only by its path. Open it with `hold_any`.
  static witness at(const std::filesystem::path& file) {
    witness named;
    named.path_ = file;
    return named;
  }

  /// From now on, the witness of another key with the same identifier is told apart.
  void name_key(const public_key& key) { record_.fingerprint = fingerprint<small_profile>(key); }

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] const witness_record& record() const { return record_; }

  /// Nothing, if there is no such file. The witness of another key or part is an error.
  [[nodiscard]] host_result<std::optional<held_witness>> hold(use purpose,
                                                              const key_options& options) const {
    auto held = hold_any(purpose, options);
    if (!held) return held;
    const std::optional<held_witness>& found = *held;
    if (!found) return held;
    if (host_error other = check_set(*found)) return other;
    if (found->state.part().part != part_) return mismatch(*found, "another part of this key");
    if (is_of_another_key(*found)) {
      return mismatch(*found, "a different key with the same identifier, as a mistyped seed gives");
    }
    return held;
  }

  [[nodiscard]] host_error check_set(const held_witness& found) const {
    if (found.record.identity != record_.identity) return mismatch(found, "another key");
    if (found.record.params == record_.params) return {};
    return mismatch(found, std::string("a key with other parameters (") +
                               to_string(found.record.params.scheme) + ", " +
                               name_of(found.record.params).c_str() +
                               "), and one seed must never sign under two sets");
  }

  [[nodiscard]] bool is_of_another_key(const held_witness& found) const {
    return record_.names_its_key() && found.record.names_its_key() &&
           found.record.fingerprint != record_.fingerprint;
  }

  /// Opens and locks the file as `hold` does, without checking which key it belongs to.
  [[nodiscard]] host_result<std::optional<held_witness>> hold_any(
      use purpose, const key_options& options) const {
    descriptor file(path_, purpose == use::commit ? open_mode::update : open_mode::read);
    if (!file) {
      const host_error failed = system_error("open the witness", path_, status::witness_failed);
      if (errno != ENOENT || name_is_taken(path_)) return failed;
      return std::optional<held_witness>();
    }
    if (host_error remote =
            purpose == use::commit ? refuse_network(file, path_, options) : host_error{}) {
      return remote;
    }
    header_block header{};
    if (!file.read(header, 0))
      return system_error("read the witness", path_, status::witness_failed);
    file_lock lock(file, purpose == use::commit ? lock_kind::exclusive : lock_kind::shared);
    if (!lock) return system_error("lock the witness", path_, status::witness_failed);
    held_witness held{{path_, std::move(file), header}, std::move(lock)};
    if (host_error failed = check(held, header, purpose)) return failed;
    return std::optional(std::move(held));
  }

  /// Makes the folder, and a file that has no name yet, so that what cannot be written fails early.
  [[nodiscard]] host_result<new_file> prepare(const key_options& options) const {
    if (!make_folders(path_.parent_path())) {
      return system_error("create the witness's folder", path_.parent_path(),
                          status::witness_failed);
    }
    auto file = new_file::beside(path_, audience::owner);
    if (!file) return as_own(file.error());
    if (host_error remote = refuse_network(file->file(), path_.parent_path(), options))
      return remote;
    if (!file->file().allocate(state_file_size)) return as_own(system_error("write", path_));
    return file;
  }

  /// It is no error if another has just done the same: `hold` then finds theirs.
  [[nodiscard]] host_error create(new_file& file, index_range range) const {
    header_block header{};
    writer out(header);
    write_record(out, record_);
    const host_error failed = state_file::publish(file, header, {part_, range});
    if (failed.code != status::already_exists) return as_own(failed);
    return sync_folder(path_.parent_path()) ? host_error{} : as_own(system_error("sync", path_));
  }

  /// An error of a state_file, as the witness's.
  [[nodiscard]] host_error as_own(const host_error& error) const {
    if (!error) return error;
    if (error.code != status::key_damaged)
      return {status::witness_failed, "witness: " + error.message};
    return {status::witness_failed,
            "the witness " + path_.string() +
                " is damaged. If this is surely the newest copy of the key, delete the witness. "
                "Otherwise never sign with it again, and go on from a backup part"};
  }

 private:
  host_error check(held_witness& held, const header_block& header, use purpose) const {
    if (!held.state.still_in_place()) {
      return {status::witness_failed, "the witness " + path_.string() + " was replaced just now"};
    }
    const auto reading = purpose == use::commit ? held.state.settle() : held.state.read();
    if (!reading) return as_own(reading.error());
    held.reading = *reading;
    reader in{byte_view(header)};
    read_record(in, held.record);
    if (held.record.magic == witness_magic && held.record.version == key_format_version) return {};
    return {status::witness_mismatch, path_.string() + " is not a witness of a known version"};
  }

  static host_error mismatch(const held_witness& found, const std::string& whose) {
    const bool unused = found.reading.range == found.state.part().first;
    return {status::witness_mismatch,
            "the witness " + found.state.path().string() + " is that of " + whose +
                (unused ? ". It has seen no signature" : "") +
                ". If that key was made by mistake and has never signed, delete it and this "
                "witness, and try again"};
  }

  std::filesystem::path path_;
  witness_record record_;
  std::uint64_t part_ = 0;
};

/// The indexes that witnesses still allow a key file, and the witness that limits it.
struct allowance {
  index_range range;
  std::filesystem::path witness;  ///< Empty, if no witness takes anything away.
  std::filesystem::path folder;   ///< The one in which `advance` would catch up with it.
  bool is_of_another_part = false;

  static allowance by(const held_witness& held) {
    return {held.reading.range, held.state.path(), held.state.path().parent_path()};
  }
};

inline host_error stale_copy(const std::filesystem::path& key, index_range has,
                             const allowance& left) {
  const bool leaves_some = intersect(has, left.range).size() != 0;
  const std::string catch_up =
      "`hbs advance " + key.string() + " --to witness --witness " + left.folder.string() + "`";
  const std::string facts = "it has " + describe(has) + ", but the witness " +
                            left.witness.string() + " leaves it " + describe(left.range) +
                            ". Signing could reuse an index. ";
  if (left.is_of_another_part) {
    return {
        status::stale_copy,
        key.string() +
            ": this is a stale copy of the key, or another part of it overlaps this one: " + facts +
            "That witness is the other part's. If that part only skipped these indexes, and never "
            "signed with them, delete it and its witness" +
            (leaves_some ? ". Otherwise run " + catch_up : "")};
  }
  return {
      status::stale_copy,
      key.string() +
          ": this is a stale copy of the key, as after a rollback or a restore from a backup: " +
          facts +
          (leaves_some ? "Use the newest copy. If that is lost, and never signed without this "
                         "witness, run " +
                             catch_up
                       : "Delete this copy")};
}

}  // namespace hbs::inline HBS_ISA::detail
