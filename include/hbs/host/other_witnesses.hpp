// Compares a key file with the key's other witnesses, before it gets a witness of its own.
//
// A commit asks one witness only. That is enough if the witnesses in a folder never allow the same
// index, so a new one is made only here: under a lock for that key, and after all the others have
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
  /// Why they are asked.
  enum class occasion : std::uint8_t {
    new_key,  ///< Keygen or import. A witness that cannot be read refuses.
    arrival,  ///< A key file has no witness. Another part's damage must not stop a backup.
    at_home,  ///< The range comes from a witness in this folder, so no other folder is asked.
  };

  /// `file` is the part that `own` is to be the witness of.
  other_witnesses(const witness& own, const part_record& file, const key_options& options,
                  occasion why)
      : own_(&own), file_(file), options_(&options), why_(why) {}

  /// Returns the indexes of `range` that no other witness rules out. It changes nothing.
  [[nodiscard]] host_result<allowance> allow(index_range range) {
    return ask_all(range, witness::use::look);
  }

  /// Makes the witness, for what the others leave of `range`. If the key file was split off
  /// elsewhere, its parent's witness here learns that it has given up those indexes.
  [[nodiscard]] host_error create(new_file& prepared, index_range range) {
    const std::filesystem::path name = folder() / ("." + in_hex(own_->record().key_id()) + ".lock");
    const name_lock lock(name);
    if (!lock) return system_error("lock", name, status::witness_failed);
    const auto left = ask_all(range, witness::use::commit);
    return left ? own_->create(prepared, left->range) : left.error();
  }

  /// A twin is a witness of this same part in another folder. If `allow` or `create` has found one,
  /// this is a warning about it. Otherwise it is empty.
  [[nodiscard]] std::string about_twin() const {
    if (twin_.empty()) return {};
    return "It has another witness at " + twin_.string() +
           ", and neither will see what the other does: use only one";
  }

 private:
  [[nodiscard]] std::filesystem::path folder() const { return own_->path().parent_path(); }

  /// `--witness X` and XDG_STATE_HOME=X are easily taken for one folder, but the second is X/hbs.
  [[nodiscard]] std::vector<std::filesystem::path> folders() const {
    std::vector<std::filesystem::path> all{folder()};
    if (why_ == occasion::at_home) return all;
    const std::filesystem::path plain = own_->path().lexically_normal().parent_path();
    const std::filesystem::path above = plain.filename() == "hbs" ? plain.parent_path() : "";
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

  /// The witnesses in a folder that have this key's identifier, except for the file's own.
  [[nodiscard]] host_result<std::vector<std::filesystem::path>> listed(
      const std::filesystem::path& in, witness::use purpose) const {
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
    if (errno == EACCES && purpose == witness::use::commit) {
      warn(*options_, warning_kind::witness_unchecked, in,
           "this folder cannot be listed, so the key's other parts cannot be compared with it");
    }
    return found;
  }

  host_result<allowance> ask_all(index_range range, witness::use purpose) {
    allowance left{range, {}, {}};
    for (const std::filesystem::path& in : folders()) {
      const witness::use use = in == folder() ? purpose : witness::use::look;
      const auto files = listed(in, use);
      if (!files) return files.error();
      for (const std::filesystem::path& file : *files) {
        if (host_error refused = ask(file, use, left)) return refused;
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
      if (!held && !is_twin && why_ != occasion::new_key) return {};
      if (!held) {
        return {held.error().code,
                held.error().message +
                    ". It is named for this key, and must be read before another witness is made"};
      }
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
            is_twin ? other.state.path().parent_path() : folder(), !is_twin};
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
  occasion why_;
  std::filesystem::path twin_;
};

}  // namespace hbs::inline HBS_ISA::detail
