// A private key and its range in one file: the state store of a host.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <utility>

#include "hbs/host/key_header.hpp"
#include "hbs/host/other_witnesses.hpp"

namespace hbs::inline HBS_ISA {

struct opened_key;

/// The state_store in a key file. Any number of them, in any processes, may be open on one file:
/// each commit waits for the file's lock and reads the range again.
class key_file {
 public:
  enum class access : std::uint8_t { sign, read_only };

  /// Checks the key, its range and its witness, and changes none of them. With `access::read_only`
  /// every commit fails.
  static host_result<opened_key> open(const std::filesystem::path& path, key_options options = {},
                                      access mode = access::sign);

  /// As in state_store, and so are `owns` and `range`.
  result<index_range> commit(std::uint64_t count) {
    index_range taken;
    const host_error failed = shrink(if_stale::refuse, [&](index_range& range) {
      if (range.size() == 0) return detail::error_in(path(), status::exhausted);
      taken = range.take(count);
      return host_error{};
    });
    return failed ? result<index_range>(failed.code) : taken;
  }

  /// Gives up what the witness no longer has, and then every index below `next`. Returns what is
  /// left.
  host_result<index_range> advance(std::uint64_t next) {
    const host_error failed = shrink(if_stale::catch_up, [&](index_range& range) {
      const std::string refusal = path().string() + ": cannot advance to " + std::to_string(next);
      if (next < range.next) {
        return host_error{status::rolled_back, refusal + ": the next index is already " +
                                                   std::to_string(range.next) +
                                                   ", and a key never moves back"};
      }
      if (next > range.end) {
        return host_error{status::out_of_range,
                          refusal + ": its range ends at " + std::to_string(range.end)};
      }
      range.next = next;
      return host_error{};
    });
    return failed ? host_result<index_range>(failed) : range_;
  }

  /// Gives up what the witness no longer has, and returns what is left. There must be a witness.
  host_result<index_range> advance_to_witness() {
    if (!witness_) return no_witness();
    if (!detail::name_is_taken(witness_->path())) {
      const auto left = others(*witness_).allow(range_);
      if (!left || left->witness.empty()) return left ? no_witness() : left.error();
    }
    const host_error failed =
        shrink(if_stale::catch_up, [](index_range& /*range*/) { return host_error{}; });
    return failed ? host_result<index_range>(failed) : range_;
  }

  /// Gives up the last `count` indexes, and returns them. `split_key_file` is built on this.
  host_result<index_range> give_up_last(std::uint64_t count) {
    index_range given;
    const host_error failed = shrink(if_stale::refuse, [&](index_range& range) {
      if (count > range.size()) {
        return host_error{status::exhausted, path().string() + ": cannot split off " +
                                                 std::to_string(count) + ": it has " +
                                                 std::to_string(range.size()) + " left"};
      }
      given = {range.end - count, range.end};
      range.end = given.next;
      return host_error{};
    });
    return failed ? host_result<index_range>(failed) : given;
  }

  status owns() const {
    if (fork_.forked()) return status::forked;
    return failure_ || !state_.file() ? status::signer_dead : status::ok;
  }

  [[nodiscard]] index_range range() const { return range_; }
  [[nodiscard]] bool belongs_to(const private_key& key) const {
    return key.params() == params_ && key.public_key() == public_key_;
  }
  /// Why a commit failed.
  [[nodiscard]] const host_error& failure() const HBS_LIFETIME_BOUND { return failure_; }
  [[nodiscard]] const std::filesystem::path& path() const HBS_LIFETIME_BOUND {
    return state_.path();
  }
  [[nodiscard]] const key_options& options() const HBS_LIFETIME_BOUND { return options_; }
  /// Zero, unless this file came from a split.
  [[nodiscard]] std::uint64_t part() const { return state_.part().part; }
  /// Whether it came from a split, and has spent no index since.
  [[nodiscard]] bool is_unused_part() const {
    return part() != 0 && range_.next == state_.part().first.next;
  }
  /// Empty, if there is to be none.
  [[nodiscard]] std::filesystem::path witness_path() const {
    return witness_ ? witness_->path() : std::filesystem::path();
  }

  /// Warns, and says so, at a tenth of what the file was made with, or at three.
  bool warn_if_low(std::uint64_t remaining) const {  // NOLINT(modernize-use-nodiscard): it acts
    if (remaining > 3 && remaining > state_.part().first.size() / 10) return false;
    warn(warning_kind::running_low,
         remaining == 0 ? "the key is exhausted; it needs a successor"
                        : "the key is running low, with " + std::to_string(remaining) +
                              " left to sign with; prepare its successor");
    return true;
  }

 private:
  enum class if_stale : std::uint8_t { refuse, catch_up };
  using maybe_witness = std::optional<detail::held_witness>;

  key_file(detail::state_file state, const private_key& key, key_options options)
      : state_(std::move(state)),
        params_(key.params()),
        public_key_(key.public_key()),
        options_(std::move(options)) {}

  void warn(warning_kind kind, const std::string& what) const {
    detail::warn(options_, kind, path(), what);
  }

  /// The one commit. `narrow(range)` makes the range smaller, or returns why it will not: that
  /// changes nothing, and is the only error that the handle survives.
  template <class Narrow>
  host_error shrink(if_stale policy, const Narrow& narrow) {
    using namespace detail;
    if (const status owned = owns(); owned != status::ok) return plain_error(owned);
    const file_lock lock(state_.file(), lock_kind::exclusive);
    if (!lock) return failure_ = system_error("lock", path(), status::store_failed);
    if (!state_.still_in_place()) return failure_ = error_in(path(), status::key_replaced);
    const auto before = state_.settle();
    if (!before) return failure_ = before.error();
    if (!before->range.is_inside(range_)) return failure_ = error_in(path(), status::rolled_back);
    range_ = before->range;

    const auto allowed = ask_others(policy, narrow);
    if (!allowed) return allowed.error();
    auto witness = hold_witness(detail::witness::use::commit);
    if (!witness) return failure_ = witness.error();
    maybe_witness& held = *witness;
    if (witness_ && !held) return failure_ = no_witness();
    const bool stale = held && !range_.is_inside(held->reading.range);
    if (stale && policy == if_stale::refuse)
      return failure_ = stale_copy(path(), range_, allowance::by(*held));
    index_range after = held ? intersect(*allowed, held->reading.range) : range_;
    if (host_error refused = narrow(after)) return refused;
    if (host_error failed = store(*before, held, after)) return failure_ = failed;
    if (stale)
      warn(warning_kind::was_stale,
           "this was a stale copy, and is now the newest: delete any other");
    return {};
  }

  /// What the key's other witnesses leave of the range. It creates a witness that is missing. Once
  /// that exists the others are asked only to catch up, or if `open` found an overlap.
  template <class Narrow>
  host_result<index_range> ask_others(if_stale policy, const Narrow& narrow) {
    if (!witness_) return range_;
    const bool is_missing = !detail::name_is_taken(witness_->path());
    if (!is_missing && !overlaps_others_ && policy == if_stale::refuse) return range_;
    const auto left = others(*witness_).allow(range_);
    if (!left) return failure_ = left.error();
    if (!range_.is_inside(left->range) && policy == if_stale::refuse)
      return failure_ = stale_copy(path(), range_, *left);
    if (!is_missing) return left->range;
    // A request that will be refused must not use up the one warning that a missing witness gets.
    index_range trial = left->range;
    if (host_error refused = narrow(trial)) return refused;
    if (host_error failed = create_witness(*witness_)) return failure_ = failed;
    return left->range;
  }

  host_error store(const detail::mirror_reading& before, maybe_witness& held, index_range after) {
    // The key first: a crash between the two must not make it look stale.
    if (host_error failed = state_.write(before, after)) return failed;
    range_ = after;
    const char* const repaired = "one copy of the state was damaged, and is repaired";
    if (before.damaged) warn(warning_kind::state_damaged, repaired);
    if (!held || !witness_) return {};
    // A copy that has fallen wholly behind must not make the witness forget what was spent.
    const std::uint64_t spent = detail::greater(after.next, held->reading.range.next);
    if (host_error failed =
            held->state.write(held->reading, {spent, detail::greater(spent, after.end)}))
      return witness_->as_own(failed);
    if (held->reading.damaged)
      detail::warn(options_, warning_kind::state_damaged, witness_path(), repaired);
    if (!held->reading.range.is_inside(before.range) &&
        before.range.is_inside(held->reading.range)) {
      warn(warning_kind::witness_behind,
           "it was ahead of its witness " + witness_path().string() +
               ": a commit was cut short, or it has been used without this witness");
    }
    return {};
  }

  [[nodiscard]] host_result<maybe_witness> hold_witness(detail::witness::use purpose) const {
    return witness_ ? witness_->hold(purpose, options_) : maybe_witness();
  }

  [[nodiscard]] host_error no_witness() const {
    return {status::witness_failed, path().string() + ": it has no witness" +
                                        (witness_ ? " at " + witness_path().string() : "")};
  }

  [[nodiscard]] detail::other_witnesses others(const detail::witness& own) const {
    using enum detail::other_witnesses::occasion;
    return {own, state_.part(), options_, detail::name_is_taken(own.path()) ? at_home : arrival};
  }

  host_error create_witness(const detail::witness& missing) const {
    auto file = missing.prepare(options_);
    detail::other_witnesses rest = others(missing);
    if (host_error failed = file ? rest.create(*file, range_) : file.error()) return failed;
    std::string doubt = rest.about_twin();
    if (doubt.empty()) doubt = "Nothing could check that this is the newest copy of the key";
    warn(warning_kind::witness_missing,
         "it had no witness, so " + missing.path().string() + " is created. " + doubt);
    return {};
  }

  /// Reads the range and the witness under one lock, so that no commit comes between them.
  host_error survey(access mode, host_error& refusal) {
    using namespace detail;
    const file_lock lock(state_.file(), lock_kind::shared);
    if (!lock) return system_error("lock", path());
    const auto reading = state_.read();
    if (!reading) return reading.error();
    range_ = reading->range;
    const auto witness = hold_witness(witness::use::look);
    if (!witness) refusal = witness.error();
    const maybe_witness none;
    const maybe_witness& held = witness ? *witness : none;
    if (held && !range_.is_inside(held->reading.range))
      refusal = stale_copy(path(), range_, allowance::by(*held));
    // A witness that does not name its key was made without asking the others.
    const bool must_ask = witness_ && !refusal && (!held || !held->record.names_its_key());
    if (must_ask) {
      const auto left = others(*witness_).allow(range_);
      refusal =
          left && !range_.is_inside(left->range) ? stale_copy(path(), range_, *left) : left.error();
      overlaps_others_ = static_cast<bool>(refusal);
    }
    if (mode == access::sign) return {};

    // What a commit would report, or what signing does not repeat each time.
    if (reading->damaged || (held && held->reading.damaged)) {
      warn(warning_kind::state_damaged,
           "one copy of the state is damaged; the next signature repairs it");
    }
    if (witness_ && witness && !held) {
      warn(warning_kind::witness_missing, "it has no witness at " + witness_path().string());
    }
    warn_of_file_system(state_.file(), path(), options_);
    if (held) warn_of_file_system(held->state.file(), witness_path().parent_path(), options_);
    return {};
  }

  detail::state_file state_;
  parameters params_;
  hbs::public_key public_key_;
  key_options options_;
  std::optional<detail::witness> witness_;
  detail::fork_detector fork_;
  index_range range_;
  host_error failure_;
  bool overlaps_others_ = false;  ///< `open` found that the key's other witnesses refuse it.
};

/// The two halves of a key file, as a `signer` takes them.
struct opened_key {
  private_key key;
  key_file store;
  /// Why the witness would refuse a commit, if it would. A stale copy can still `advance`.
  host_error refusal;
};

namespace detail {

/// Returns an error unless the opened key may sign or be split.
inline host_error check_opened(const opened_key& opened) {
  if (const status owned = opened.store.owns(); owned != status::ok) return plain_error(owned);
  const std::filesystem::path& path = opened.store.path();
  if (is_moved_from(opened.key.params())) return error_in(path, status::moved_from);
  return opened.store.belongs_to(opened.key) ? opened.refusal : error_in(path, status::wrong_store);
}

}  // namespace detail

inline host_result<opened_key> key_file::open(const std::filesystem::path& path,
                                              key_options options, access mode) {
  using namespace detail;
  descriptor file(path, mode == access::sign ? open_mode::update : open_mode::read);
  if (!file) return system_error(mode == access::sign ? "open for signing" : "open", path);
  secret<header_block> header;
  host_result<private_key> key = read_key_header(file, path, *header);
  if (!key) return key.error();
  if (host_error remote = mode == access::sign ? refuse_network(file, path, options) : host_error{})
    return remote;

  key_file store({path, std::move(file), *header}, *key, std::move(options));
  if (store.options_.use_witness) {
    auto named = witness::of(key_access::of(*key), store.part(), store.options_);
    if (!named) return named.error();
    named->name_key(store.public_key_);
    store.witness_ = *std::move(named);
    warn_of_ignored_setting(store.options_, path);
  }
  host_error refusal;
  if (host_error failed = store.survey(mode, refusal)) return failed;
  if (store.range_.end > key->params().capacity()) return error_in(path, status::key_damaged);
  if (const auto info = store.state_.file().status(); info && info->is_open_to_others) {
    store.warn(warning_kind::loose_mode,
               std::string("its permissions let others read or change the private key; ") +
                   how_to_restrict);
  }
  return opened_key{std::move(*key), std::move(store), std::move(refusal)};
}

}  // namespace hbs::inline HBS_ISA
