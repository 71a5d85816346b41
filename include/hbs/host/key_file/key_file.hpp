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

/// The `state_store` in a key file. Any number of them, in any processes, may be open on one file:
/// each commit waits for the file's lock, and reads the range again.
///
/// `commit`, `advance`, `advance_to_witness` and `give_up_last` each make a commit, and so share
/// the errors below. After one of them, this object gives `status::signer_dead`, and the key must
/// be opened again.
///
/// - `status::stale_copy`: the witness is ahead of this file, or another copy has just used it.
/// - `status::witness_required`: the key requires its witness, and that is missing or not in use.
/// - `status::witness_mismatch`: the witness is that of another key, set or part.
/// - `status::witness_failed`: the witness could not be read or written.
/// - `status::network_file_system`: the witness is on a network file system.
/// - `status::key_replaced`: the file was moved or replaced, or its witness moved, while it was
///   open.
/// - `status::rolled_back`: the file's range has grown back while it was open.
/// - `status::key_damaged`: both copies of the range, or of the header, are damaged.
/// - `status::store_failed`: the file could not be locked, read, written or synced.
///
/// In a forked child they give `status::forked`. The key file is written before its witness. So the
/// indexes of a commit can be lost if either write fails, or if another copy gets to a remote
/// witness first. The other errors cost no index.
class key_file {
 public:
  /// Says what a key file is opened for.
  enum class access : std::uint8_t {
    sign,      ///< Reading and committing.
    read_only  ///< Reading only, so that every commit fails.
  };

  /// Opens a key file, and decodes its secret. It checks the key, its range and its witness, and
  /// changes none of them. A refusal by the witness is no error here: it is in
  /// `opened_key::refusal`. The errors are:
  ///
  /// - `status::io_failed`: the file could not be opened, read or locked.
  /// - `status::not_a_key`, `status::unsupported_version` or `status::key_damaged`: the file is not
  ///   a key that can be used.
  /// - `status::store_failed`: the system could not read the file's state.
  /// - `status::network_file_system`: the file is on one, and `mode` is `access::sign`.
  /// - `status::witness_failed`: no folder for the witness is named, and there is no default.
  /// - `status::passphrase_needed`: the key is encrypted, and the options have no cipher.
  /// - An error of the cipher, such as `status::wrong_passphrase`.
  static host_result<opened_key> open(const std::filesystem::path& path, key_options options = {},
                                      access mode = access::sign);

  /// Opens a key file without decoding its secret, which is enough to read the range or to advance.
  /// It needs no passphrase, and otherwise has the errors of `open`.
  static host_result<key_file> open_state(const std::filesystem::path& path,
                                          key_options options = {}, access mode = access::sign) {
    detail::key_block block;
    return open_with(block, path, std::move(options), mode);
  }

  /// Decodes the secret of a key file that `open_state` gave. So a program can find out whether a
  /// key is fit to sign before it asks for the passphrase. `cipher` replaces that of the options.
  ///
  /// It gives `status::key_replaced` if the key's passphrase or witness has changed since it was
  /// opened. It can also give `status::passphrase_needed`, `status::key_damaged`,
  /// `status::store_failed`, and the errors of the cipher and of `owns`.
  static host_result<opened_key> unlock(key_file store, std::shared_ptr<key_cipher> cipher);

  /// Gives up the first `count` indexes, and returns them once the key file and its witness durably
  /// record that. It returns fewer if the key has no more, or must keep the rest for
  /// `key_options::min_remaining`.
  ///
  /// If it can give none, it returns `status::exhausted` or `status::at_minimum`, and changes
  /// nothing. Its other errors are listed under `key_file`, and `failure()` has their message.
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

  /// Catches up with the witness, and then gives up every index below `next`. It returns the range
  /// that is left.
  ///
  /// It gives `status::rolled_back` if the key or its witness is already past `next`, and
  /// `status::out_of_range` if `next` is beyond the range's end. Those two change nothing. Its
  /// other errors are listed under `key_file`.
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

  /// Gives up the indexes that the witness no longer allows, so that a stale copy can sign again.
  /// It returns the range that is left.
  ///
  /// If there is no witness, it gives `status::witness_failed`, or `status::witness_required` for a
  /// key that requires one. Another part's witness does not count, since it does not know which
  /// indexes this part has spent. The other errors are listed under `key_file`.
  host_result<index_range> advance_to_witness() {
    if (!state_.own) return state_.no_witness();
    if (!state_.own->exists() && !header_.requires_witness) {
      const auto left = state_.own->ask_others(state_.key, range());
      if (!left) return left.error();
      if (left->witness.empty() || left->is_of_another_part) return state_.no_witness();
    }
    const host_error failed = state_.commit(if_stale::catch_up, detail::keep_range);
    return failed ? host_result<index_range>(failed) : range();
  }

  /// Gives up the last `count` indexes, and returns them. `split_key_file` is built on this. If
  /// fewer are left, it gives `status::exhausted` and changes nothing. Its other errors are listed
  /// under `key_file`.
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

  /// Returns `status::ok` if this object may commit. It returns `status::forked` in a forked child,
  /// and `status::signer_dead` once this object has failed or been moved from.
  [[nodiscard]] status owns() const { return state_.owns(); }
  /// Returns the indexes that were left when this object last read or wrote the file.
  [[nodiscard]] index_range range() const { return state_.range; }
  /// Returns whether `key` has this file's parameters and public key.
  [[nodiscard]] bool belongs_to(const private_key& key) const {
    return key.params() == header_.params && key.public_key() == header_.public_key;
  }
  /// Returns the file's header, as it was when the file was opened.
  [[nodiscard]] const key_header& header() const HBS_LIFETIME_BOUND { return header_; }
  /// Returns the error with which the witness would have refused a commit when the file was opened.
  /// It is false if there was none.
  [[nodiscard]] const host_error& refusal() const HBS_LIFETIME_BOUND { return state_.refusal; }
  /// Returns the error of the commit that ended this object, with its message. It is false if no
  /// commit has done so.
  [[nodiscard]] const host_error& failure() const HBS_LIFETIME_BOUND { return state_.failure; }
  /// Returns the path that the file was opened by.
  [[nodiscard]] const std::filesystem::path& path() const HBS_LIFETIME_BOUND {
    return state_.key.path;
  }
  /// Returns the options that the file was opened with.
  [[nodiscard]] const key_options& options() const HBS_LIFETIME_BOUND { return state_.key.options; }
  /// Returns the number that tells this file from the key's other parts. It is zero, unless the
  /// file came from a split or its witness was moved.
  [[nodiscard]] std::uint64_t part() const { return header_.part; }
  /// Returns whether the file came from a split or had its witness moved, and has spent no index
  /// since.
  [[nodiscard]] bool is_unused_part() const {
    return part() != 0 && range().next == state_.key.part.first.next;
  }
  /// Returns the path of the key's cache. It is that of the key file, past any link, with `.cache`
  /// added.
  [[nodiscard]] std::filesystem::path cache_path() const { return detail::cache_path_of(path()); }
  /// Returns whether the witness was found when the file was opened.
  [[nodiscard]] bool has_witness() const { return state_.has_witness; }
  /// Returns the path of the witness's file, or the `place()` of a remote witness. It is empty if
  /// the options ask for no witness.
  [[nodiscard]] std::filesystem::path witness_path() const {
    return state_.own ? state_.own->place() : std::filesystem::path();
  }

  /// Gives `warning_kind::running_low` if `remaining` is at most three, or at most a tenth of the
  /// indexes that the file was made with. It returns whether it warned.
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
  private_key key;  ///< The secret.
  key_file store;   ///< The store of the key's index.
  /// The error with which the witness would refuse a commit, if it would: `status::stale_copy`,
  /// `status::witness_required`, `status::witness_mismatch` or `status::witness_failed`. A stale
  /// copy can still catch up, by `key_file::advance` or `key_file::advance_to_witness`.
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

/// @cond
inline host_result<opened_key> key_file::with_secret(key_file store,
                                                     const detail::key_block& block) {
  auto key = block.secret_key(store.path(), store.options().cipher.get());
  if (!key) return key.error();
  host_error refusal = store.refusal();
  return opened_key{*std::move(key), std::move(store), std::move(refusal)};
}
/// @endcond

}  // namespace hbs::inline HBS_ISA
