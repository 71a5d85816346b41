// The range of a key file, together with its witness. The one commit routine is here.
#pragma once

#include <optional>

#include "hbs/host/file_system.hpp"
#include "hbs/host/key_file/key_header.hpp"
#include "hbs/host/os/file_lock.hpp"
#include "hbs/host/witness/witness.hpp"

namespace hbs::inline HBS_ISA::detail {

enum class if_stale : std::uint8_t { refuse, catch_up };

/// Makes a range smaller, or returns why it will not.
using narrowing = function_ref<host_error(index_range& range)>;

inline host_error keep_range(index_range& /*range*/) { return {}; }

struct key_state {
  explicit key_state(key_context context) : key(std::move(context)) {}

  [[nodiscard]] status owns() const {
    if (fork.forked()) return status::forked;
    return failure || (file && !file->file()) ? status::signer_dead : status::ok;
  }

  void warn(warning_kind kind, const std::string& what) const {
    detail::warn(key.options, kind, key.path, what);
  }

  /// Locks the key and the witness, reads and checks both, and stores the narrowed range in both. A
  /// refusal by `narrow` changes nothing, and is the only error that this object survives.
  host_error commit(if_stale policy, narrowing narrow) {
    if (const status owned = owns(); owned != status::ok) return plain_error(owned);
    std::optional<file_lock> lock;
    mirror_reading before{};
    if (file) {
      const auto found = lock_and_settle(lock);
      if (!found) return failure = found.error();
      before = *found;
      // NOLINTNEXTLINE(bugprone-unchecked-optional-access): checked above
      if (host_error failed = has_spare_header ? check_header(*file) : host_error{})
        return failure = failed;
    }
    if (key.requires_witness && (!own || !own->exists())) return failure = no_witness();
    const auto allowed = allowed_by_others(policy, narrow);
    if (!allowed) return allowed.error();
    const auto holding = hold(witness_use::commit);
    if (!holding) return failure = holding.error();
    held_witness* const held = holding->get();
    if (own && held == nullptr) return failure = no_witness();
    const host_error stale = refusal_by(held);
    if (stale && policy == if_stale::refuse) return failure = stale;
    index_range after = held != nullptr ? intersect(*allowed, held->allows.range) : range;
    if (host_error refused = narrow(after)) return refused;
    if (host_error failed = store(before, held, after)) return failure = failed;
    if (stale)
      warn(warning_kind::was_stale,
           "this was a stale copy, and has given up the indexes that a witness denied it: use only "
           "one copy");
    return {};
  }

  /// The first step of any change to the file. It reads the range as a power cut would leave it.
  // NOLINTBEGIN(bugprone-unchecked-optional-access): the caller has a file
  host_result<mirror_reading> lock_and_settle(std::optional<file_lock>& lock) {
    if (!lock.emplace(file->file(), lock_kind::exclusive))
      return system_error("lock", key.path, status::store_failed);
    if (!file->still_in_place()) return error_in(key.path, status::key_replaced);
    auto found = file->settle();
    if (!found) return advised(found.error(), key.options);
    if (!found->range.is_inside(range)) return error_in(key.path, status::rolled_back);
    range = found->range;
    return found;
  }
  // NOLINTEND(bugprone-unchecked-optional-access)

  /// Reads the range and the witness under one lock, so that no commit comes between them, and sets
  /// `refusal`. With `reports`, it also warns of what signing would not mention each time.
  host_error survey(state_file& opened, bool reports) {
    const file_lock lock(opened.file(), lock_kind::shared);
    if (!lock) return system_error("lock", key.path);
    const auto reading = opened.read();
    if (!reading) return advised(reading.error(), key.options);
    range = reading->range;
    const auto holding = hold(witness_use::look);
    const held_witness* const held = holding ? holding->get() : nullptr;
    refusal = holding ? refusal_by(held) : holding.error();
    has_witness = held != nullptr;
    if (key.requires_witness && !refusal && !has_witness) refusal = no_witness();
    if (own && !refusal && (held == nullptr || !held->names_its_key)) {
      refusal = refusal_by_others();
      overlaps_others = static_cast<bool>(refusal);
    }
    if (!reports) return {};

    if (reading->damaged || (held != nullptr && held->damaged))
      warn(warning_kind::state_damaged,
           "one copy of the state is damaged; the next signature repairs it");
    if (own && holding && !has_witness && !key.requires_witness)
      warn(warning_kind::witness_missing, "it has no witness at " + own->place().string());
    warn_of_file_system(opened.file(), key.path, key.options);
    if (held != nullptr) held->warn_of_storage(key.options);
    return {};
  }

  [[nodiscard]] host_result<std::unique_ptr<held_witness>> hold(witness_use use) const {
    return own ? own->hold(key, use) : std::unique_ptr<held_witness>();
  }

  [[nodiscard]] host_error refusal_by(const held_witness* held) const {
    return held != nullptr ? refuse_if_stale(key, range, held->allows) : host_error{};
  }

  [[nodiscard]] host_error refusal_by_others() const {
    const auto left = own->ask_others(key, range);
    return left ? refuse_if_stale(key, range, *left, own->exists()) : left.error();
  }

  [[nodiscard]] host_error no_witness() const {
    const std::string lacks = "it has no witness" + (own ? " at " + own->place().string() : "");
    if (!key.requires_witness) return {status::witness_failed, key.path.string() + ": " + lacks};
    return {status::witness_required,
            key.path.string() + ": this key requires its witness, and " +
                (own ? lacks : "none is in use") +
                ". Name the place where its witness is. If that is lost for good, and this is "
                "surely the newest copy of the key, give it a new one by " +
                key.options.remedies.move_witness};
  }

  [[nodiscard]] host_error header_changed() const {
    return {status::key_replaced,
            key.path.string() + ": its passphrase or witness was changed just now; try again"};
  }

  key_context key;
  std::optional<state_file> file;  ///< Empty while the key file has yet to appear.
  std::unique_ptr<witness> own;    ///< Null if there is to be none.
  index_range range;
  record_tag header_digest{};     ///< Of the header as it was when the file was opened.
  bool has_spare_header = false;  ///< The file has format 2.
  bool has_witness = false;       ///< Its witness was found when the file was surveyed.
  host_error refusal;             ///< Why the witnesses refused the key when it was surveyed.
  bool overlaps_others = false;   ///< That refusal came from the key's other witnesses.
  host_error failure;             ///< Why a commit failed.
  fork_detector fork;

 private:
  /// A spare header that differs would bring back another passphrase or witness if the first were
  /// damaged, so each commit makes them equal.
  host_error check_header(state_file& opened) const {
    header_copies copies(opened);
    if (host_error failed = copies.read()) return advised(failed, key.options);
    if (part_in(copies.current()).part != key.part.part) {
      return {status::key_replaced,
              key.path.string() + ": its witness was moved while it was open; open it again"};
    }
    if (!copies.differ() || !is_format_2(copies.current())) return {};
    if (host_error failed = copies.repair()) return failed;
    warn(warning_kind::state_damaged,
         "one copy of the header was damaged or left by an interrupted change, and is repaired");
    return {};
  }

  /// Returns what the key's other witnesses leave of the range, and creates a witness that is
  /// missing. Once that exists, the others are asked only to catch up or after an overlap.
  host_result<index_range> allowed_by_others(if_stale policy, narrowing narrow) {
    if (!own) return range;
    const bool is_missing = !own->exists();
    if (is_missing && key.is_new) return failure = no_witness();  // It was made a moment ago.
    if (!is_missing && !overlaps_others && policy == if_stale::refuse) return range;
    const auto left = own->ask_others(key, range);
    if (!left) return failure = left.error();
    const host_error stale = refuse_if_stale(key, range, *left, !is_missing);
    if (stale && policy == if_stale::refuse) return failure = stale;
    if (!is_missing) return left->range;
    // A request that will be refused must not use up the one warning that a missing witness gets.
    index_range trial = left->range;
    if (host_error refused = narrow(trial)) return refused;
    if (host_error failed = own->prepare(key)) return failure = failed;
    const auto doubt = own->create(key, range);
    if (!doubt) return failure = doubt.error();
    warn(warning_kind::witness_missing,
         "it had no witness, so " + own->place().string() + " is created. " +
             (doubt->empty() ? "Nothing could check that this is the newest copy of the key"
                             : *doubt));
    return left->range;
  }

  host_error store(const mirror_reading& before, held_witness* held, index_range after) {
    // The key comes first, so that a crash between the two does not make it look stale.
    if (host_error failed = file ? file->write(before, after) : host_error{}) return failed;
    range = after;
    const char* const repaired = "one copy of the state was damaged, and is repaired";
    if (before.damaged) warn(warning_kind::state_damaged, repaired);
    if (held == nullptr) return {};
    // A copy that has fallen wholly behind must not make the witness forget what was spent.
    const index_range had = held->allows.range;
    const std::uint64_t spent = greater(after.next, had.next);
    if (host_error failed = held->store({spent, greater(spent, after.end)})) return failed;
    if (key.is_new) return {};
    if (held->damaged)
      detail::warn(key.options, warning_kind::state_damaged, own->place(), repaired);
    if (!had.is_inside(before.range) && before.range.is_inside(had)) {
      warn(warning_kind::witness_behind,
           "it was ahead of its witness " + own->place().string() +
               ": a commit was cut short, or it has been used without this witness");
    }
    return {};
  }
};

}  // namespace hbs::inline HBS_ISA::detail
