// Witnesses in a folder: one file for each part of a key.
//
// A commit asks one witness only. That is enough if the witnesses in a folder never allow the same
// index. So a new one is made under a lock for that key, and only after all the others have been
// asked. The folders that a user may have meant instead are asked too, but never changed.
#pragma once

#include <algorithm>

#include "hbs/host/witness/witness_file.hpp"

namespace hbs::inline HBS_ISA::detail {

/// Returns an empty path if the user has no folder for state.
inline std::filesystem::path default_witness_folder() {
  const std::filesystem::path state = user_state_folder();
  return state.empty() ? state : state / "hbs";
}

class folder_witness final : public witness {
  using path = std::filesystem::path;

 public:
  folder_witness(const path& folder, const parameters& params, byte_view key_id, std::uint64_t part)
      : file_(folder / (in_hex(key_id) + "-" + part_in_hex(part) + ".witness")),
        folder_(file_.parent_path()) {
    copy(key_id, record_.identity);
    record_.params = params;
  }

  [[nodiscard]] path place() const override { return file_; }
  [[nodiscard]] bool exists() const override { return name_is_taken(file_); }
  void name_key(const public_key& key) override {
    record_.fingerprint = fingerprint<small_profile>(key);
  }

  host_result<std::unique_ptr<held_witness>> hold(const key_context& key,
                                                  witness_use use) override {
    auto held = witness_file::hold(file_, use, key.options);
    if (!held) return held.error();
    if (const witness_file* const found = held->get()) {
      if (host_error other = check_set(*found)) return other;
      if (found->state.part().part != key.part.part)
        return found->mismatch("another part of this key");
      if (is_of_another_key(*found)) return found->mismatch(key_of_another_seed);
    }
    return std::unique_ptr<held_witness>(*std::move(held));
  }

  host_result<allowance> ask_others(const key_context& key, index_range range) override {
    return ask_all(key, range, witness_use::look);
  }

  /// Makes the folder, and a file that has no name yet.
  host_error prepare(const key_context& key) override {
    if (!make_folders(folder_))
      return system_error("create the witness's folder", folder_, status::witness_failed);
    auto file = new_file::beside(file_, audience::owner);
    if (!file) return witness_error(file_, file.error());
    if (host_error remote = refuse_network(file->file(), folder_, key.options)) return remote;
    if (!file->file().allocate(state_file_size))
      return witness_error(file_, system_error("write", file_));
    if (key.is_new) warn_of_file_system(file->file(), folder_, key.options);
    prepared_.emplace(*std::move(file));
    return {};
  }

  /// If the key file was split off elsewhere, its parent's witness in this folder learns here that
  /// it has given up those indexes.
  host_result<std::string> create(const key_context& key, index_range range) override {
    std::optional<new_file> file(std::move(prepared_));
    prepared_.reset();
    const path name = folder_ / ("." + in_hex(record_.key_id()) + ".lock");
    const name_lock lock(name);
    if (!lock) return system_error("lock", name, status::witness_failed);
    twin_.clear();
    const auto left = ask_all(key, range, witness_use::commit);
    if (!left) return left.error();
    header_block header{};
    writer out(header);
    write_record(out, record_);
    set_part(header, as_witnessed(key, left->range));
    // NOLINTNEXTLINE(bugprone-unchecked-optional-access): `prepare` comes first
    host_error failed = state_file::publish(*file, header, range_codec(header), left->range);
    // It is no error if another process has just done the same. `hold` then finds that witness.
    if (failed.code == status::already_exists)
      failed = sync_folder(folder_) ? host_error{} : system_error("sync", file_);
    if (failed) return witness_error(file_, failed);
    return twin_.empty() ? std::string() : another_witness_at(twin_);
  }

 private:
  /// Whether the key is being generated or imported.
  static bool is_new_key(const key_context& key) { return key.is_new && key.part.part == 0; }

  [[nodiscard]] host_error check_set(const witness_file& found) const {
    if (found.record.identity != record_.identity) return found.mismatch("another key");
    if (found.record.params == record_.params) return {};
    return found.mismatch(key_of_another_set(found.record.params));
  }

  [[nodiscard]] bool is_of_another_key(const witness_file& found) const {
    return record_.names_its_key() && found.names_its_key &&
           found.record.fingerprint != record_.fingerprint;
  }

  /// The folders to ask. Naming the folder X is easily confused with XDG_STATE_HOME=X, which
  /// means the folder X/hbs.
  [[nodiscard]] std::vector<path> folders(const key_context& key) const {
    std::vector<path> all{folder_};
    // No other is asked if the range comes from a witness in this folder.
    if (key.is_new ? !is_new_key(key) : exists()) return all;
    const path plain = file_.lexically_normal().parent_path();
    const path above = plain.filename() == "hbs" ? plain.parent_path() : "";
    for (const path& other : {default_witness_folder(), folder_ / "hbs", above}) {
      const auto info = status_of(other);
      const auto is_same = [&](const path& known) {
        const auto seen = status_of(known);
        return seen && seen->identity == info->identity;
      };
      if (info && info->is_folder && std::ranges::none_of(all, is_same)) all.push_back(other);
    }
    return all;
  }

  /// The witnesses in a folder that have this key's identifier, except for this one.
  [[nodiscard]] host_result<std::vector<path>> listed(const key_context& key, const path& in,
                                                      witness_use use) const {
    const std::string start = in_hex(record_.key_id()) + "-";
    std::vector<path> found;
    std::error_code failed;
    for (std::filesystem::directory_iterator at(in, failed), end; !failed && at != end;
         at.increment(failed)) {
      const path file = in / at->path().filename();
      if (file.extension() == ".witness" && file.filename().string().starts_with(start) &&
          file != file_)
        found.push_back(file);
    }
    errno = failed.value();
    if (failed && errno != ENOENT && errno != EACCES)
      return system_error("list the witnesses in", in, status::witness_failed);
    if (errno == EACCES && use == witness_use::commit) {
      warn(key.options, warning_kind::witness_unchecked, in,
           "this folder cannot be listed, so the key's other parts cannot be compared with it");
    }
    return found;
  }

  host_result<allowance> ask_all(const key_context& key, index_range range, witness_use purpose) {
    allowance left{range, {}, {}};
    for (const path& in : folders(key)) {
      const witness_use use = in == folder_ ? purpose : witness_use::look;
      const auto files = listed(key, in, use);
      if (!files) return files.error();
      for (const path& file : *files) {
        if (host_error refused = ask(key, file, use, left)) return refused;
      }
    }
    return left;
  }

  /// Narrows `left` by one witness. For a commit, it narrows that witness too where both still have
  /// an index. A twin is a witness of this same part in another folder.
  host_error ask(const key_context& key, const path& file, witness_use use, allowance& left) {
    const bool is_twin = file.filename() == file_.filename();
    auto held = witness_file::hold(file, witness_use::look, key.options);
    // Damage to another part's witness must not stop a backup from signing.
    if (!held && !is_twin && !is_new_key(key)) return {};
    if (!held) {
      return {held.error().code,
              held.error().message +
                  ". It is named for this key, and must be read before another witness is made"};
    }
    if (!*held) return {};
    const witness_file& other = **held;
    if (host_error refused = check_set(other)) return refused;
    if (is_of_another_key(other)) return {};
    if (is_twin) twin_ = file;
    yield_to(other, key.part, is_twin, left);
    if (use == witness_use::look || intersect(left.range, other.reading.range).size() == 0)
      return {};
    held->reset();
    return take_from(key, file, left);
  }

  void yield_to(const witness_file& other, const part_record& own, bool is_twin,
                allowance& left) const {
    const index_range has = other.reading.range;
    const index_range leaves = is_twin ? has : left_by(other.state.part(), has, own);
    if (left.range.is_inside(leaves)) return;
    left = {intersect(left.range, leaves), other.allows.witness,
            is_twin ? other.allows.folder : folder_, !is_twin};
  }

  /// The lower part may have signed since it was looked at, so it is read again under its lock.
  host_error take_from(const key_context& key, const path& lower, allowance& left) const {
    const auto held = witness_file::hold(lower, witness_use::commit, key.options);
    if (!held) return held.error();
    if (!*held) return {};
    yield_to(**held, key.part, false, left);
    return (*held)->store(kept_below((*held)->reading.range, as_witnessed(key, key.part.first)));
  }

  path file_;
  path folder_;
  witness_record record_;
  std::optional<new_file> prepared_;
  path twin_;
};

}  // namespace hbs::inline HBS_ISA::detail
