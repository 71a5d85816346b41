// Signing with a key in a file.
#pragma once

#include <atomic>
#include <filesystem>
#include <memory>
#include <mutex>
#include <vector>

#include "hbs/host/key_file/cache_file.hpp"
#include "hbs/host/key_file/key_file.hpp"
#include "hbs/host/key_file/key_log.hpp"
#include "hbs/runtime/any_scheme.hpp"
#include "hbs/sign/signer.hpp"

namespace hbs::inline HBS_ISA {

/// A signature that a `file_signer` made.
struct file_signature {
  std::vector<std::uint8_t> bytes;  ///< The raw signature.
  std::uint64_t index;              ///< The index that it spent.
};

/// A message's digest, which `file_signer::hash_ahead` makes for `file_signer::sign_hashed`. An
/// empty one is valid too, but saves no work.
class hashed_message {
  template <signature_scheme, profile>
  friend class file_signer;

  // A randomizer must be unpredictable until its signature is out.
  detail::secret<bytes<2 * detail::max_node_size>> hashed_{std::in_place};
  bool is_known_ = false;
};

/// Signs with a key file, its witness and its cache. Threads may share one signer, and then take
/// turns. One that was moved from has no parameters, no public key and nothing remaining.
///
/// The functions that sign have the errors of `signer`, at the same cost in indexes, with those of
/// `key_file::commit` as the store's errors. So after any error of a commit but
/// `status::exhausted`, the key must be opened again. These further errors cost no index:
///
/// - `status::forked`: the signer was opened in another process. Open the key again in this one.
/// - `status::signer_busy`: a callback tried to sign with the signer that called it.
///
/// A cache that is known to be missing is built before the commit, so cancelling that build costs
/// no index either.
template <signature_scheme Scheme = any_scheme, profile Profile = default_profile>
class file_signer {
 public:
  /// Opens a key file for signing, and spends no index. It gives the errors of `key_file::open`,
  /// and those of the overload that takes an `opened_key`.
  static host_result<file_signer> open(const std::filesystem::path& path,
                                       key_options options = {}) {
    auto opened = key_file::open(path, std::move(options));
    return opened ? open(*std::move(opened)) : opened.error();
  }

  /// Makes a signer from what `key_file::open` or `key_file::unlock` gave, and spends no index. If
  /// the cache file cannot be written, it warns and keeps the cache in memory. Its errors are:
  ///
  /// - The `refusal` in `opened`, such as `status::stale_copy`.
  /// - `status::wrong_parameters`: the key's set is not one that `Scheme` accepts.
  /// - `status::mixed_hashes`: the key's levels use different hash functions.
  /// - `status::moved_from` or `status::wrong_store`: `opened.key` was moved from or replaced.
  /// - `status::forked` or `status::signer_dead`, from `key_file::owns`.
  /// - `status::io_failed`: there is no memory for the cache.
  static host_result<file_signer> open(opened_key opened) {
    using namespace detail;
    if (host_error refused = check_opened(opened)) return refused;
    const std::filesystem::path& path = opened.store.path();
    const status fit = check_parameters<Scheme>(opened.key.params());
    if (fit != status::ok) return error_in(path, fit);
    auto cache =
        cache_file::open(cache_path_of(path), tree_cache<Scheme>::size(opened.key.params()));
    if (!cache) return cache.error();
    if (cache->trouble()) {
      warn(opened.store.options(), warning_kind::cache_not_kept, path,
           "the cache is not being kept: " + cache->trouble().message);
    }
    if (!opened.store.options().keeps_log && name_is_taken(key_log::path_of(path))) {
      warn(opened.store.options(), warning_kind::not_logged, path,
           "it has a log, to which this program does not write, so an audit of the log will report "
           "these signatures");
    }
    return file_signer(std::make_unique<parts>(std::move(opened), std::move(*cache)));
  }

  /// Returns the key's parameter set.
  [[nodiscard]] const parameters& params() const HBS_LIFETIME_BOUND {
    static constexpr parameters none{};
    return self_ ? self_->core.params() : none;
  }
  /// Returns the public key that verifies the signatures.
  [[nodiscard]] hbs::public_key public_key() const {
    return self_ ? self_->core.public_key() : hbs::public_key({}, {});
  }

  /// Returns how many signatures were left when this signer last finished one, or was opened. It
  /// never waits, so a callback may call it. In a forked child it returns zero.
  [[nodiscard]] std::uint64_t remaining() const {
    return self_ && !self_->fork.forked() ? self_->remaining.load() : 0;
  }

  /// Signs `message` with the next index, which is durably spent before the signature exists. The
  /// errors are listed under `file_signer`.
  host_result<file_signature> sign(byte_view message, const sign_options& options = {}) {
    return take_turn(options,
                     [&](byte_span out) { return self_->core.sign(message, out, options); });
  }

  /// Signs a message of any length in constant memory, as `signer::sign_pieces` does. The errors
  /// are those of `sign`.
  host_result<file_signature> sign_pieces(message_feed feed, const sign_options& options = {}) {
    return take_turn(options,
                     [&](byte_span out) { return self_->core.sign_pieces(feed, out, options); });
  }

  /// Does now what the next signature would do first. It fills a cache that is known to be empty,
  /// and commits `options.reserve` indexes unless some are reserved already. Call it before
  /// `hash_ahead`, so that no other signer can take the indexes that are hashed for. Its errors are
  /// those of signing. The indexes are lost if this signer does not use them.
  host_error reserve(const sign_options& options) {
    return in_turn([&] {
      const status health = self_->core.health_;
      const status built = health == status::ok ? build_ahead(options) : health;
      const status taken = built == status::ok ? self_->core.reserve(options.reserve) : built;
      return taken == status::ok ? host_error{} : explained(taken);
    });
  }

  /// Hashes a message in advance for `sign_hashed`, so that many threads can hash long messages at
  /// once. `later` is the number of signatures that will come before this one, so 0 means the next.
  /// Any thread may call it. It never waits, and spends no index.
  ///
  /// It reports no error. The result is empty if the feed or the hash fails, if `later` is not
  /// below `remaining()`, and always on a 32-bit system.
  [[nodiscard]] hashed_message hash_ahead(std::uint64_t later, message_feed feed) const {
    hashed_message made;
    if (!detail::may_hash_ahead || !feed || later >= remaining()) return made;
    std::vector<std::uint8_t> scratch(signature_size(params()));
    const auto wipe_randomizer = [&] { detail::wipe(scratch.data(), scratch.size()); };
    detail::on_exception unwinding(wipe_randomizer);
    made.is_known_ =
        self_->core.hash_for(self_->next + later, feed, scratch, *made.hashed_) == status::ok;
    unwinding.dismiss();
    wipe_randomizer();
    return made;
  }

  /// Signs the message that `hash_ahead` hashed, with the errors of `sign`. `feed` must give that
  /// same message. It is called only if `ahead` is empty, or if this signature gets another index
  /// than `hash_ahead` expected.
  host_result<file_signature> sign_hashed(const hashed_message& ahead, message_feed feed,
                                          const sign_options& options = {}) {
    return take_turn(options, [&](byte_span out) -> result<signature_info> {
      if (!feed) return status::message_unreadable;
      return self_->core.spend_and_sign(feed, core_type::readings::one, nullptr, out, options,
                                        ahead.is_known_ ? ahead.hashed_->data() : nullptr);
    });
  }

  /// Signs with the best of many randomizers, as `signer::sign_searching` does. `message` is a
  /// `byte_view`, or a `message_feed` that gives the whole message each time that it is called. The
  /// errors are those of `sign`.
  template <class Message>
  host_result<file_signature> sign_searching(const Message& message, const search_options& search,
                                             const sign_options& options = {}) {
    return take_turn(options, [&](byte_span out) {
      return self_->core.sign_searching(message, out, search, options);
    });
  }

  /// Signs `message` followed by the best of many nonces, as `signer::sign_with_nonce` does. The
  /// errors are those of `sign`.
  host_result<file_signature> sign_with_nonce(byte_view message, search_nonce& nonce,
                                              const search_options& search,
                                              const sign_options& options = {}) {
    return take_turn(options, [&](byte_span out) {
      return self_->core.sign_with_nonce(message, nonce, out, search, options);
    });
  }

 private:
  using core_type = signer<Scheme, key_file, cached<>, Profile>;

  struct parts {
    parts(opened_key opened, detail::cache_file trees)
        : cache(std::move(trees)),
          core(std::move(opened.key), std::move(opened.store), tree_cache<Scheme>(cache.storage())),
          cache_is_empty(cache.is_new()),
          remaining(core.remaining()),
          next(core.next_index()) {}

    detail::cache_file cache;
    core_type core;
    bool cache_is_empty;
    bool owes_cache_warning = false;
    bool is_signing = false;
    std::atomic<std::uint64_t> remaining;
    std::atomic<std::uint64_t> next;
    std::uint64_t warn_at = ~std::uint64_t{0};  ///< Once low, each time that half is gone.
    detail::fork_detector fork;
    std::recursive_mutex mutex;  ///< So that a callback which signs is refused, and does not hang.
  };

  explicit file_signer(std::unique_ptr<parts> self) : self_(std::move(self)) {}

  template <class Sign>
  host_result<file_signature> take_turn(const sign_options& options, const Sign& sign) {
    return in_turn([&] { return sign_now(options, sign); });
  }

  /// Admits one thread at a time.
  template <class Work>
  std::invoke_result_t<Work> in_turn(const Work& work) {
    if (!self_) return detail::plain_error(status::signer_dead);
    const key_file& store = self_->core.store();
    // Before the mutex, which a child may have inherited in any state.
    if (self_->fork.forked()) return detail::error_in(store.path(), status::forked);
    const std::lock_guard turn(self_->mutex);
    if (std::exchange(self_->is_signing, true))
      return detail::error_in(store.path(), status::signer_busy);
    const auto end_turn = [this] {
      self_->is_signing = false;
      self_->remaining = self_->core.remaining();
      self_->next = self_->core.next_index();
    };
    detail::on_exception unwinding(end_turn);
    auto made = work();
    unwinding.dismiss();
    end_turn();
    return made;
  }

  /// Builds what the cache is known to lack. That comes before the commit, so that interrupting a
  /// long build costs no index.
  status build_ahead(const sign_options& options) {
    auto& core = self_->core;
    const status built = self_->cache_is_empty ? core.fill_cache(options.build) : status::ok;
    if (built != status::ok) return built;
    if (std::exchange(self_->cache_is_empty, false))
      self_->owes_cache_warning = core.remaining() != 0;
    // A split copies its parent's cache, which has the lower trees of another index.
    return core.store().is_unused_part() ? core.fill_lower_trees(options) : status::ok;
  }

  /// In the store's own words, if the store is what failed.
  [[nodiscard]] host_error explained(status code) const {
    const key_file& store = self_->core.store();
    return code == store.failure().code ? store.failure() : detail::error_in(store.path(), code);
  }

  template <class Sign>
  host_result<file_signature> sign_now(const sign_options& options, const Sign& sign) {
    const key_file& store = self_->core.store();
    if (const status built = build_ahead(options); built != status::ok)
      return detail::error_in(store.path(), built);

    std::vector<std::uint8_t> out(signature_size(params()));
    const result<signature_info> made = sign(out);
    if (std::exchange(self_->owes_cache_warning, false) || (made && made->cache_rebuilt)) {
      detail::warn(store.options(), warning_kind::cache_rebuilt, store.path(),
                   "the cache was missing, stale or damaged, and is rebuilt");
    }
    if (!made) return explained(made.error());
    const std::uint64_t left = self_->core.remaining();
    if (left <= self_->warn_at && store.warn_if_low(left)) self_->warn_at = left / 2;
    return file_signature{std::move(out), made->index};
  }

  std::unique_ptr<parts> self_;
};

}  // namespace hbs::inline HBS_ISA
