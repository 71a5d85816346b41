// A file cannot know that it was copied or restored. Its witness, which is kept elsewhere, does.
// This is all that a key file asks of a witness of any kind.
#pragma once

#include <memory>

#include "hbs/host/key_options.hpp"
#include "hbs/host/state_file.hpp"
#include "hbs/host/wording.hpp"
#include "hbs/runtime/names.hpp"

namespace hbs::inline HBS_ISA::detail {

/// The key file on whose behalf a witness is asked.
struct key_context {
  std::filesystem::path path;
  key_options options;
  part_record part;
  bool is_new;  ///< The file has yet to appear.
  bool requires_witness = false;
  std::uint64_t spent_before_move = 0;
};

/// The indexes that witnesses still allow a key file, and the witness that limits it.
struct allowance {
  index_range range;
  std::filesystem::path witness;  ///< Empty, if no witness takes anything away.
  std::filesystem::path folder;   ///< The one in which the key could catch up with that witness.
  bool is_of_another_part = false;
};

enum class witness_use : std::uint8_t { look, commit };

/// A witness that has been read, and stays locked while this lives.
struct held_witness {
  virtual ~held_witness() = default;
  /// Durably replaces its range. It must be held for a commit.
  virtual host_error store(index_range smaller) = 0;
  /// Warns if the place where it is kept may lose what was stored.
  virtual void warn_of_storage(const key_options& options) const = 0;

  allowance allows;
  bool damaged = false;       ///< One of its two copies is damaged. `store` repairs it.
  bool names_its_key = true;  ///< If not, it was made without asking the key's other witnesses.
};

/// The witness of one part of a key.
struct witness {
  virtual ~witness() = default;
  /// Where it is, for messages.
  [[nodiscard]] virtual std::filesystem::path place() const = 0;
  [[nodiscard]] virtual bool exists() const = 0;
  /// From now on, the witness of another key with the same identifier is told apart.
  virtual void name_key(const public_key& key) = 0;
  /// Returns null if it does not exist. The witness of another key or part is an error.
  virtual host_result<std::unique_ptr<held_witness>> hold(const key_context& key,
                                                          witness_use use) = 0;
  /// Returns the indexes of `range` that the key's other witnesses leave. It changes nothing.
  virtual host_result<allowance> ask_others(const key_context& key, index_range range) = 0;
  /// Claims what `create` will need, so that a witness which cannot be written fails early.
  virtual host_error prepare(const key_context& key) = 0;
  /// Makes the witness for what the others leave of `range`, unless it exists. Returns a warning
  /// if the same part has a witness elsewhere, and otherwise an empty string.
  virtual host_result<std::string> create(const key_context& key, index_range range) = 0;
};

/// Returns the part that a new witness records for a key that has `range`. After a move it starts
/// where the file first started, so that an older copy is not left the indexes spent since then.
inline part_record as_witnessed(const key_context& key, index_range range) {
  return {key.part.part, {range.next - lesser(key.spent_before_move, range.next), range.end}};
}

/// Returns the indexes that another part of the key leaves to `own`. That part was made with the
/// range `other.first`, and now has `has`.
///
/// A split takes the top of a range. So of two parts, the one that starts lower ends where the
/// other starts, and the higher one keeps only what the lower has not spent.
inline index_range left_by(const part_record& other, index_range has, const part_record& own) {
  const bool is_lower = other.part == 0 || (own.part != 0 && other.first.next <= own.first.next);
  return is_lower ? index_range{has.next, ~std::uint64_t{0}} : index_range{0, other.first.next};
}

/// Returns what a lower part keeps of `has`, once it learns of the part `higher`.
inline index_range kept_below(index_range has, const part_record& higher) {
  return {has.next, lesser(has.end, greater(has.next, higher.first.next))};
}

/// Describes a key that has the same identifier as ours, and the parameters `other`.
inline std::string key_of_another_set(const parameters& other) {
  return std::string("a key with other parameters (") + to_string(other.scheme) + ", " +
         name_of(other).c_str() + "), and one seed must never sign under two sets";
}

inline constexpr const char* key_of_another_seed =
    "a different key with the same identifier, as a mistyped seed gives";

inline std::string another_witness_at(const std::filesystem::path& place) {
  return "It has another witness at " + place.string() +
         ", and neither will see what the other does: use only one";
}

/// Returns an error unless the witnesses allow all of `has`. Another part's witness does not know
/// which indexes this part has spent, so catching up with it is advised only if `has_own_witness`.
inline host_error refuse_if_stale(const key_context& key, index_range has, const allowance& left,
                                  bool has_own_witness = true) {
  if (has.is_inside(left.range)) return {};
  const std::string name = key.path.string();
  const std::string facts = to_string(has) + ", but the witness " + left.witness.string() +
                            " leaves it " + to_string(left.range) + ". ";
  if (key.is_new) {
    return {status::stale_copy,
            name + ": this seed has signed here before, or its key was split. It would have " +
                facts + "Go on with a file of the key that you have"};
  }
  const bool leaves_some = intersect(has, left.range).size() != 0;
  const auto& remedy = key.options.remedies.catch_up;
  const std::string catch_up =
      remedy ? remedy(name, left.folder.string())
             : "`advance_to_witness` with the witness folder " + left.folder.string();
  const std::string danger = ": it has " + facts + "Signing could reuse an index. ";
  if (left.is_of_another_part) {
    std::string otherwise = leaves_some ? ". Otherwise run " + catch_up : "";
    if (!has_own_witness) {
      otherwise =
          ". Otherwise use the newest copy or a backup, since this file has no witness of its own "
          "here. If you have neither, see \"Backups and recovery\" in the manual";
    }
    return {
        status::stale_copy,
        name + ": this is a stale copy of the key, or another part of it overlaps this one" +
            danger +
            "That witness is the other part's. If that part gave up these indexes by advancing, "
            "and never signed with them, delete it and its witness" +
            otherwise};
  }
  return {status::stale_copy,
          name +
              ": this is a stale copy of the key, as after a rollback or a restore from a backup" +
              danger +
              (leaves_some ? "Use the newest copy. If that is lost, and never signed without this "
                             "witness, run " +
                                 catch_up
                           : "Delete this copy")};
}

}  // namespace hbs::inline HBS_ISA::detail
