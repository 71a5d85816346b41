// The public front of a key file, which is three things: a clear header, a secret and a range.
#pragma once

#include "hbs/host/key_file/cache_file.hpp"
#include "hbs/host/key_file/key_state.hpp"
#include "hbs/host/witness/choose_witness.hpp"

namespace hbs::inline HBS_ISA {

struct opened_key;
namespace detail {
struct key_file_access;
}

/// The state_store in a key file. Any number of them, in any processes, may be open on one file:
/// each commit waits for the file's lock and reads the range again.
class key_file {
 public:
  enum class access : std::uint8_t { sign, read_only };

  /// Checks the key, its range and its witness, and changes none of them. With `access::read_only`
  /// every commit fails.
  static host_result<opened_key> open(const std::filesystem::path& path, key_options options = {},
                                      access mode = access::sign);

  /// Does the same without decoding the secret. That is enough to read the range, or to advance.
  static host_result<key_file> open_state(const std::filesystem::path& path,
                                          key_options options = {}, access mode = access::sign) {
    detail::key_block block;
    return open_with(block, path, std::move(options), mode);
  }

  /// Decodes the secret of a key that `open_state` gave. So a program can find out whether the key
  /// is fit to sign before it asks for a passphrase. `cipher` replaces that of the options.
  static host_result<opened_key> unlock(key_file store, std::shared_ptr<key_cipher> cipher);

  /// This, `owns` and `range` are the members of a state_store.
  result<index_range> commit(std::uint64_t count) {
    index_range taken;
    const host_error failed = state_.commit(if_stale::refuse, [&](index_range& range) {
      if (range.size() == 0) return detail::error_in(path(), status::exhausted);
      const std::uint64_t kept = options().min_remaining;
      if (range.size() <= kept) return detail::error_in(path(), status::at_minimum);
      taken = range.take(detail::lesser(count, range.size() - kept));
      return host_error{};
    });
    return failed ? result<index_range>(failed.code) : taken;
  }

  /// Gives up what the witness no longer has, and then every index below `next`. Returns what is
  /// left.
  host_result<index_range> advance(std::uint64_t next) {
    const host_error failed = state_.commit(if_stale::catch_up, [&](index_range& range) {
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
    return failed ? host_result<index_range>(failed) : range();
  }

  /// Gives up what the witness no longer has, and returns what is left. There must be a witness.
  host_result<index_range> advance_to_witness() {
    if (!state_.own) return state_.no_witness();
    if (!state_.own->exists() && !header_.requires_witness) {
      const auto left = state_.own->ask_others(state_.key, range());
      if (!left || left->witness.empty()) return left ? state_.no_witness() : left.error();
    }
    const host_error failed = state_.commit(if_stale::catch_up, detail::keep_range);
    return failed ? host_result<index_range>(failed) : range();
  }

  /// Gives up the last `count` indexes, and returns them. `split_key_file` is built on this.
  host_result<index_range> give_up_last(std::uint64_t count) {
    index_range given;
    const host_error failed = state_.commit(if_stale::refuse, [&](index_range& range) {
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

  [[nodiscard]] status owns() const { return state_.owns(); }
  [[nodiscard]] index_range range() const { return state_.range; }
  [[nodiscard]] bool belongs_to(const private_key& key) const {
    return key.params() == header_.params && key.public_key() == header_.public_key;
  }
  [[nodiscard]] const key_header& header() const HBS_LIFETIME_BOUND { return header_; }
  /// Why the witness would have refused a commit when the file was opened, if it would.
  [[nodiscard]] const host_error& refusal() const HBS_LIFETIME_BOUND { return state_.refusal; }
  /// Why a commit failed.
  [[nodiscard]] const host_error& failure() const HBS_LIFETIME_BOUND { return state_.failure; }
  [[nodiscard]] const std::filesystem::path& path() const HBS_LIFETIME_BOUND {
    return state_.key.path;
  }
  [[nodiscard]] const key_options& options() const HBS_LIFETIME_BOUND { return state_.key.options; }
  /// Zero, unless this file came from a split or its witness was moved.
  [[nodiscard]] std::uint64_t part() const { return header_.part; }
  /// Whether it came from a split, and has spent no index since.
  [[nodiscard]] bool is_unused_part() const {
    return part() != 0 && range().next == state_.key.part.first.next;
  }
  [[nodiscard]] std::filesystem::path cache_path() const { return detail::cache_path_of(path()); }
  /// Whether its witness was found when the file was opened.
  [[nodiscard]] bool has_witness() const { return state_.has_witness; }
  /// Returns an empty path if the options ask for no witness, and for a remote one its place.
  [[nodiscard]] std::filesystem::path witness_path() const {
    return state_.own ? state_.own->place() : std::filesystem::path();
  }

  /// Warns if `remaining` is at most three, or at most a tenth of what the file was made with.
  /// Returns whether it warned.
  bool warn_if_low(std::uint64_t remaining) const {  // NOLINT(modernize-use-nodiscard): it acts
    const std::uint64_t made_with = state_.key.part.first.size() + state_.key.spent_before_move;
    if (remaining > 3 && remaining > made_with / 10) return false;
    state_.warn(warning_kind::running_low,
                remaining == 0 ? "the key is exhausted; it needs a successor"
                               : "the key is running low, with " + std::to_string(remaining) +
                                     " left to sign with; prepare its successor");
    return true;
  }

 private:
  friend detail::key_file_access;
  using if_stale = detail::if_stale;

  key_file(const key_header& header, detail::key_context key)
      : header_(header), state_(std::move(key)) {}

  static host_result<key_file> open_with(detail::key_block& block,
                                         const std::filesystem::path& path, key_options options,
                                         access mode) {
    using namespace detail;
    const bool signs = mode == access::sign;
    descriptor file(path, signs ? open_mode::update : open_mode::read);
    if (!file) return system_error(signs ? "open for signing" : "open", path);
    if (host_error failed = block.read(file, path, options)) return failed;
    if (host_error remote = signs ? refuse_network(file, path, options) : host_error{})
      return remote;
    state_file found(path, std::move(file), block.codec(), block.part());
    if (host_error failed = block.is_long() ? block.read_from_disk(found, options) : host_error{})
      return failed;

    const key_header header = block.header();
    key_file made(header, {path, std::move(options), block.part(), false, header.requires_witness});
    key_state& state = made.state_;
    state_file& opened = state.file.emplace(std::move(found));
    state.key.spent_before_move = block.spent_before_move();
    state.header_digest = block.digest();
    state.has_spare_header = block.has_spare();
    auto own = witness_for(state.key, header.params, header.public_key);
    if (!own) return own.error();
    state.own = *std::move(own);
    if (state.own) state.own->name_key(header.public_key);
    warn_of_ignored_setting(made.options(), path);
    if (host_error failed = state.survey(opened, !signs)) return failed;
    if (state.range.end > header.params.capacity()) return error_in(path, status::key_damaged);
    if (!signs && block.needs_repair()) {
      state.warn(warning_kind::state_damaged,
                 "one copy of the header is damaged or left by an interrupted change; the next "
                 "signature repairs it");
    }
    if (const auto info = opened.file().status(); info && info->is_open_to_others) {
      state.warn(warning_kind::loose_mode,
                 std::string("its permissions let others read or change the private key; ") +
                     how_to_restrict);
    }
    return made;
  }

  static host_result<opened_key> with_secret(key_file store, const detail::key_block& block);

  key_header header_;
  detail::key_state state_;
};

/// The secret and the state of a key file, as a `signer` takes them.
struct opened_key {
  private_key key;
  key_file store;
  /// Why the witness would refuse a commit, if it would. A stale copy can still `advance`.
  host_error refusal;
};

namespace detail {

struct key_file_access {
  static key_state& state_of(key_file& file) { return file.state_; }
};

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
  detail::key_block block;
  host_result<key_file> store = open_with(block, path, std::move(options), mode);
  return store ? with_secret(*std::move(store), block) : store.error();
}

inline host_result<opened_key> key_file::unlock(key_file store,
                                                std::shared_ptr<key_cipher> cipher) {
  using namespace detail;
  key_state& state = store.state_;
  if (const status owned = store.owns(); owned != status::ok) return plain_error(owned);
  key_block block;
  // NOLINTNEXTLINE(bugprone-unchecked-optional-access): a key_file always has its file
  if (host_error failed = block.read_from_disk(*state.file, store.options())) return failed;
  if (block.digest() != state.header_digest) return state.header_changed();
  state.key.options.cipher = std::move(cipher);
  return with_secret(std::move(store), block);
}

inline host_result<opened_key> key_file::with_secret(key_file store,
                                                     const detail::key_block& block) {
  auto key = block.secret_key(store.path(), store.options().cipher.get());
  if (!key) return key.error();
  host_error refusal = store.refusal();
  return opened_key{*std::move(key), std::move(store), std::move(refusal)};
}

}  // namespace hbs::inline HBS_ISA
