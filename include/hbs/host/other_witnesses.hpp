// What the other witnesses of a key say to a key file that is getting its own.
//
// A commit asks one witness only. That is enough if the witnesses in a folder never allow the same
// index, so a new one is made only here: under a lock on the folder, and after all the others have
// been asked. The folders that a user may have meant instead are asked too, but never changed.
#pragma once

#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <system_error>
#include <vector>

#include "hbs/host/witness.hpp"

namespace hbs::inline HBS_ISA::detail {

class other_witnesses {
 public:
  /// `file` is the part that `own` is to be the witness of. With `must_know`, a witness that cannot
  /// be read refuses. Otherwise another part's damage is no reason to refuse a backup.
  other_witnesses(const witness& own, const part_record& file, const key_options& options,
                  bool must_know = false)
      : own_(&own), file_(file), options_(&options), must_know_(must_know) {}

  /// What they leave of `range`. It changes nothing.
  [[nodiscard]] host_result<allowance> allow(index_range range) {
    return ask_all(range, witness::use::look);
  }

  /// Makes the witness, for what the others leave of `range`. If the key file was split off
  /// elsewhere, its parent's witness here learns that it has given up those indexes.
  [[nodiscard]] host_error create(new_file& prepared, index_range range) {
    const descriptor lockable = lockable_folder(folder());
    const bool is_drop_box = !lockable && errno == EACCES;
    const std::optional<file_lock> lock =
        lockable ? std::optional<file_lock>(std::in_place, lockable, lock_kind::exclusive)
                 : std::nullopt;
    if (!is_drop_box && !(lock && *lock))
      return system_error("lock the witness's folder", folder(), status::witness_failed);
    if (is_drop_box) {
      warn(*options_, warning_kind::witness_unchecked, folder(),
           "this folder cannot be listed, so the key's other parts cannot be compared with it");
    }
    const auto left = ask_all(range, witness::use::commit);
    return left ? own_->create(prepared, left->range) : left.error();
  }

  /// After either call: a witness of this same part in another folder, if there is one.
  [[nodiscard]] const std::filesystem::path& twin() const { return twin_; }

 private:
  [[nodiscard]] std::filesystem::path folder() const { return own_->path().parent_path(); }

  /// `--witness X` and XDG_STATE_HOME=X are easily taken for one folder, but the second is X/hbs.
  [[nodiscard]] std::vector<std::filesystem::path> folders() const {
    std::vector<std::filesystem::path> all{folder()};
    const std::filesystem::path above = folder().filename() == "hbs" ? folder().parent_path() : "";
    for (const std::filesystem::path& other : {default_witness_folder(), folder() / "hbs", above}) {
      const auto info = status_of(other);
      const auto is_same = [&](const std::filesystem::path& known) {
        const auto seen = status_of(known);
        return seen && seen->identity == info->identity;
      };
      if (info && info->is_folder && std::ranges::none_of(all, is_same)) all.push_back(other);
    }
    return all;
  }

  /// The witnesses in a folder that have this key's identifier, less its own.
  [[nodiscard]] host_result<std::vector<std::filesystem::path>> listed(
      const std::filesystem::path& in) const {
    const std::string start = in_hex(own_->record().key_id()) + "-";
    std::vector<std::filesystem::path> found;
    std::error_code failed;
    for (std::filesystem::directory_iterator at(in, failed), end; !failed && at != end;
         at.increment(failed)) {
      const std::filesystem::path& file = at->path();
      if (file.extension() == ".witness" && file.filename().string().starts_with(start) &&
          in / file.filename() != own_->path()) {
        found.push_back(in / file.filename());
      }
    }
    errno = failed.value();
    if (failed && errno != ENOENT && errno != EACCES)
      return system_error("list the witnesses in", in, status::witness_failed);
    return found;
  }

  host_result<allowance> ask_all(index_range range, witness::use purpose) {
    allowance left{range, {}, {}};
    for (const std::filesystem::path& in : folders()) {
      const auto files = listed(in);
      if (!files) return files.error();
      for (const std::filesystem::path& file : *files) {
        if (host_error refused = ask(file, in == folder() ? purpose : witness::use::look, left))
          return refused;
      }
    }
    return left;
  }

  /// Narrows `left` by one witness. For a commit, it narrows that witness too where both still have
  /// an index.
  host_error ask(const std::filesystem::path& file, witness::use purpose, allowance& left) {
    const bool is_twin = file.filename() == own_->path().filename();
    {
      const auto held = witness::at(file).hold_any(witness::use::look, *options_);
      if (!held) return is_twin || must_know_ ? held.error() : host_error{};
      const std::optional<held_witness>& other = *held;
      if (!other) return {};
      if (host_error refused = own_->check_set(*other)) return refused;
      if (own_->is_of_another_key(*other)) return {};
      if (is_twin) twin_ = file;
      yield_to(*other, is_twin, left);
      if (purpose == witness::use::look || intersect(left.range, other->reading.range).size() == 0)
        return {};
    }
    return take_from(witness::at(file), left);
  }

  /// A split takes the top of a range. So of two parts, the one that starts lower ends where the
  /// other starts, and the higher one keeps only what the lower has not spent.
  void yield_to(const held_witness& other, bool is_twin, allowance& left) const {
    const std::uint64_t starts = other.state.part().first.next;
    const bool is_lower =
        other.state.part().part == 0 || (file_.part != 0 && starts <= file_.first.next);
    index_range leaves = other.reading.range;
    if (!is_twin)
      leaves = is_lower ? index_range{leaves.next, left.range.end} : index_range{0, starts};
    if (left.range.is_inside(leaves)) return;
    left = {intersect(left.range, leaves), other.state.path(),
            is_twin ? other.state.path().parent_path() : folder()};
  }

  /// The lower part may have signed since it was looked at, so it is read again under its lock.
  host_error take_from(const witness& lower, allowance& left) const {
    auto held = lower.hold_any(witness::use::commit, *options_);
    if (!held) return held.error();
    std::optional<held_witness>& other = *held;
    if (!other) return {};
    yield_to(*other, false, left);
    const index_range had = other->reading.range;
    const index_range keeps{had.next, lesser(had.end, greater(had.next, file_.first.next))};
    return lower.as_own(other->state.write(other->reading, keeps));
  }

  const witness* own_;
  part_record file_;
  const key_options* options_;
  bool must_know_;
  std::filesystem::path twin_;
};

}  // namespace hbs::inline HBS_ISA::detail
