// A key, a state store and a cache, which together can sign.
#pragma once

#include "hbs/engine/verifier.hpp"
#include "hbs/key/keygen.hpp"
#include "hbs/runtime/any_scheme.hpp"
#include "hbs/sign/assemble.hpp"
#include "hbs/sign/search.hpp"
#include "hbs/store/store.hpp"

namespace hbs {

/// Options for one signature. The defaults are the safe ones.
struct sign_options {
  /// How many indexes to take from the store when the signer has none in hand. They share one
  /// commit. Those that are still unused when the signer ends are lost.
  std::uint64_t reserve = 1;
  /// Whether to verify each signature before releasing it.
  bool self_check = true;
  /// Whether to compute the root of each lower tree twice before an upper level signs it. Without
  /// this, one glitch while a lower tree is rebuilt can make a one-time key sign two things.
  bool confirm_roots = true;
  /// Progress and threads, for the rare signature that must build a whole tree.
  build_options build{};
};

/// Describes a signature that has been written to the caller's buffer.
struct signature_info {
  std::uint64_t index;  ///< The index that the signature spent.
  std::size_t size;     ///< The signature is the first `size` bytes of the buffer.
  bool cache_rebuilt;   ///< The cache was lost, stale or damaged, and a tree was built again.
};

}  // namespace hbs

namespace hbs::inline HBS_ISA {

template <signature_scheme Scheme, profile Profile>
class file_signer;

/// Signs with a private key, a store that keeps its index, and a cache of its trees. Use it from
/// one thread at a time. It can be moved but not copied.
///
/// All the functions that sign have the same errors. These are reported before an index is spent:
///
/// - `status::exhausted`: the key has no index left.
/// - `status::buffer_too_small`: `out` is shorter than a signature.
/// - `status::message_unreadable`: the `message_feed` is empty.
/// - `status::signer_dead`: the store failed earlier, or this signer was moved from.
/// - An error in the constructor's arguments, as listed there.
///
/// A failure of the store ends the signer, so the key must be opened again. The indexes that the
/// signer had reserved, or was committing, may be lost. The call gives the store's own error, or:
///
/// - `status::key_damaged`: the store gave no index, or one beyond the key's capacity.
/// - `status::rolled_back`: the store gave an index that is not above all those it gave before.
/// - `status::store_failed`: the store failed without giving a reason.
///
/// These errors cost one index, and the signer can go on:
///
/// - `status::message_unreadable`: the feed returned false.
/// - `status::cancelled`: `build_options::progress` returned false.
/// - `status::hash_failed`: the hash engine failed.
/// - `status::fault_detected`: a self-check failed.
///
/// After any failure, or an exception from a callback, `out` holds no part of a signature.
template <signature_scheme Scheme, state_store Store, traversal_policy Traversal = cached<>,
          profile Profile = default_profile>
class signer {
  using traits = detail::scheme_traits<Scheme>;
  using tree = detail::tree_of<Scheme, Profile>;

 public:
  /// Takes over the key and the store, which must be this key's own. The cache's storage must
  /// outlive the signer. A bad argument is reported by each later call that signs or builds:
  ///
  /// - `status::moved_from`: the key was moved from.
  /// - `status::wrong_parameters`: the key's set is not one that `Scheme` accepts.
  /// - `status::mixed_hashes`: the key's levels use different hash functions.
  /// - `status::buffer_too_small`: the cache's storage is too small.
  /// - `status::wrong_store`: the store says that it belongs to another key.
  signer(private_key key, Store store, tree_cache<Scheme, Traversal> cache)
      : key_(std::move(key)),
        store_(std::move(store)),
        cache_(cache),
        health_(detail::check_fit(key_, cache)) {
    if (health_ == status::ok && !detail::may_belong_to(store_, key_))
      health_ = status::wrong_store;
  }

  /// Does not compile. It is here to give a clear message if the store is left out.
  template <bool Never = false>
  signer(private_key /*key*/, tree_cache<Scheme, Traversal> /*cache*/) {
    static_assert(Never, "hbs: a signer needs a store, which keeps its index");
  }

  signer(const signer&) = delete;
  signer& operator=(const signer&) = delete;
  /// Takes over the key, the store and any reserved indexes. `other` then gives
  /// `status::signer_dead`.
  signer(signer&& other) noexcept
      : key_(std::move(other.key_)),
        store_(std::move(other.store_)),
        cache_(other.cache_),
        reserved_(std::exchange(other.reserved_, {})),
        health_(std::exchange(other.health_, status::signer_dead)) {}
  signer& operator=(signer&&) = delete;
  ~signer() = default;

  /// Returns the key's parameter set.
  [[nodiscard]] const parameters& params() const HBS_LIFETIME_BOUND { return key_.params(); }
  /// Returns the public key that verifies the signatures.
  [[nodiscard]] hbs::public_key public_key() const { return key_.public_key(); }
  /// Returns the store that keeps the key's index.
  [[nodiscard]] const Store& store() const HBS_LIFETIME_BOUND { return store_; }

  /// Returns how many signatures are left: the reserved indexes, and those that the store had when
  /// it last looked.
  [[nodiscard]] std::uint64_t remaining() const { return reserved_.size() + store_.range().size(); }

  /// Signs `message` with the next index, and writes `signature_size(params())` bytes to `out`. The
  /// index is stored as spent before it signs. The errors are listed under `signer`.
  result<signature_info> sign(byte_view message, byte_span out, const sign_options& options = {}) {
    return spend_and_sign(in_one_piece(message), readings::many, nullptr, out, options);
  }

  /// Signs a message of any length in constant memory, with the errors of `sign`. `feed` passes
  /// each piece of the message to a `message_sink`, and returns whether it could read them all.
  ///
  /// The pieces are hashed only once, so the self-check cannot cover that hash. A glitch in it
  /// gives an invalid signature, but never reuses a one-time key.
  result<signature_info> sign_pieces(message_feed feed, byte_span out,
                                     const sign_options& options = {}) {
    if (!feed) return status::message_unreadable;
    return spend_and_sign(feed, readings::one, nullptr, out, options);
  }

  /// Signs as `sign` does, but tries many randomizers and keeps the best. Each try hashes the whole
  /// message. It spends one index, and any standard verifier accepts the result.
  result<signature_info> sign_searching(byte_view message, byte_span out,
                                        const search_options& search,
                                        const sign_options& options = {}) {
    return search_and_sign(in_one_piece(message), readings::many, search, out, options);
  }

  /// Searches likewise over a message in pieces. `feed` must give the whole message each time that
  /// it is called. The self-check has the same limit as in `sign_pieces`.
  result<signature_info> sign_searching(message_feed feed, byte_span out,
                                        const search_options& search,
                                        const sign_options& options = {}) {
    if (!feed) return status::message_unreadable;
    return search_and_sign(feed, readings::one, search, out, options);
  }

  /// Tries many nonces, writes the best to `nonce`, and signs `message` followed by it. The
  /// verifier must append the nonce to the message too. The errors are those of `sign`.
  ///
  /// A try hashes only one or two blocks, however long the message is. The exception is a hash of
  /// your own that has no `block_size`: then each try hashes the whole message.
  result<signature_info> sign_with_nonce(byte_view message, search_nonce& nonce, byte_span out,
                                         const search_options& search,
                                         const sign_options& options = {}) {
    const auto feed = [&](message_sink sink) {
      sink(message);
      sink(nonce);
      return true;
    };
    const auto find = [&](std::uint64_t index, byte_span randomizer) {
      return run<detail::nonce_search>(material(), index, randomizer, message, search, nonce);
    };
    const detail::search_callback callback = find;
    return spend_and_sign(feed, readings::many, &callback, out, options);
  }

  /// Builds the top tree into a cache that you know to be empty. Signing would build it too, but
  /// only after spending an index. This spends none, and does nothing if the key is exhausted.
  ///
  /// It can give `status::cancelled`, `status::hash_failed`, `status::signer_dead`, or an error in
  /// the constructor's arguments.
  status fill_cache(const build_options& build = {}) { return build_ahead(0, 1, false, build); }

  /// Builds the lower trees that the next index uses, which the cache lacks after a jump to that
  /// index. Pass the options that you will sign with. It spends no index, and can give
  /// `status::fault_detected` or an error of `fill_cache`.
  status fill_lower_trees(const sign_options& options = {}) {
    return build_ahead(1, detail::cached_levels<Scheme, Traversal, Profile>(params()),
                       options.confirm_roots, options.build);
  }

 private:
  friend file_signer<Scheme, Profile>;

  /// Whether the self-check may call a feed again.
  enum class readings : std::uint8_t { one, many };

  HBS_INLINE static auto in_one_piece(const byte_view& message) {
    return [&message](message_sink sink) {
      sink(message);
      return true;
    };
  }

  [[nodiscard]] const detail::key_material& material() const {
    return detail::key_access::of(key_);
  }

  template <class Operation, class... Args>
  HBS_INLINE status run(Args&... args) const {
    return detail::run_for_key<Operation, Scheme, Profile>(params(), args...);
  }

  /// The index that will sign next, unless another signer takes it first.
  [[nodiscard]] HBS_INLINE std::uint64_t next_index() const {
    return reserved_.size() != 0 ? reserved_.next : store_.range().next;
  }

  /// Puts in `hashed` the randomizer and the digest with which `index` would sign. It reads only
  /// the key, so any thread may call it. `scratch` has the size of a signature.
  status hash_for(std::uint64_t index, message_feed feed, byte_span scratch,
                  byte_span hashed) const {
    if (index >= params().capacity()) return status::exhausted;
    const auto read = [&](message_sink sink) {
      return feed(sink) ? status::ok : status::message_unreadable;
    };
    const detail::keyed_cache cache{&material(), {}, nullptr, false};
    detail::signing_job job{index, &cache, scratch, read, nullptr, nullptr, hashed.data(), nullptr};
    detail::signing_job* const only_hash = &job;
    return detail::then_wipe<tree>([&] {
      return run<detail::hash_alone<traits::max_height, detail::reader_of<Scheme>>>(only_hash);
    });
  }

  /// Builds the levels from `first` to `end` - 1 for the index that will sign next, if there is
  /// one.
  status build_ahead(unsigned first, unsigned end, bool twice, const build_options& build) {
    if (health_ != status::ok || remaining() == 0) return health_;
    const std::uint64_t next = next_index();
    const detail::keyed_cache cache{&material(), cache_.storage(), &build, twice};
    typename tree::node root;
    return detail::then_wipe<tree>([&] {
      return detail::build_levels<Scheme, Traversal, Profile>(cache, first, end, next, root);
    });
  }

  result<signature_info> search_and_sign(message_feed feed, readings again,
                                         const search_options& search, byte_span out,
                                         const sign_options& options) {
    const auto find = [&](std::uint64_t index, byte_span randomizer) {
      return run<detail::randomizer_search>(material(), index, randomizer, feed, search);
    };
    const detail::search_callback callback = find;
    return spend_and_sign(feed, again, search.tries > 1 ? &callback : nullptr, out, options);
  }

  /// Every signature comes through here. The index is stored as spent before it signs, as RFC 8554
  /// section 5.4.1 and RFC 8391 section 4.1.9 require.
  result<signature_info> spend_and_sign(message_feed feed, readings again,
                                        const detail::search_callback* search, byte_span out,
                                        const sign_options& options,
                                        const std::uint8_t* ahead = nullptr) {
    if (health_ != status::ok) return health_;
    const std::size_t size = detail::known_signature_size(params());
    if (out.size() < size) return status::buffer_too_small;
    if (const status taken = reserve(options.reserve); taken != status::ok) return taken;
    signature_info info{reserved_.take(1).next, size, false};
    const auto discard = [&] {
      detail::wipe(out.data(), info.size);
      if (auto* const last = last_path()) last->known = false;
    };
    detail::on_exception unwinding(discard);
    const detail::keyed_cache cache{&material(), cache_.storage(), &options.build,
                                    options.confirm_roots};
    const status made = detail::then_wipe<tree>([&]() HBS_INLINE_LAMBDA {
      using seek = detail::seek_top<Traversal, traits::max_height>;
      if constexpr (seek::template applies<tree>) {
        if (const status sought = run<seek>(cache, info.index); sought != status::ok) return sought;
      }
      return make(cache, feed, again, search, ahead, out.first(info.size), options, info);
    });
    unwinding.dismiss();
    if (made == status::ok) return info;
    discard();
    return made;
  }

  /// Ends the signer, unless `outcome` is ok.
  status survive(status outcome) {
    if (outcome != status::ok) {
      health_ = status::signer_dead;
      reserved_ = {};
    }
    return outcome;
  }

  /// Makes sure that an index is reserved.
  status reserve(std::uint64_t count) {
    if (const status owned = store_.owns(); owned != status::ok) return survive(owned);
    if (reserved_.size() != 0) return status::ok;
    const result<index_range> taken = store_.commit(detail::greater<std::uint64_t>(count, 1));
    if (taken.error() == status::exhausted) return status::exhausted;
    if (!taken) return survive(taken.error() == status::ok ? status::store_failed : taken.error());
    if (taken->size() == 0 || taken->end > params().capacity()) return survive(status::key_damaged);
    if (taken->next < reserved_.end) return survive(status::rolled_back);
    reserved_ = *taken;
    return status::ok;
  }

  HBS_NOINLINE status make(const detail::keyed_cache& cache, message_feed feed, readings again,
                           const detail::search_callback* search, const std::uint8_t* ahead,
                           byte_span out, const sign_options& options, signature_info& info) {
    // The feed is the caller's code, and may have forked.
    const auto checked_feed = [&](message_sink sink) {
      return feed(sink) ? survive(store_.owns()) : status::message_unreadable;
    };
    bytes<2 * tree::n> hashed;
    detail::signing_job job{info.index, &cache,      out,           checked_feed,
                            search,     last_path(), hashed.data(), ahead};
    status done =
        run<detail::assemble<Traversal, traits::max_height, detail::reader_of<Scheme>>>(job);
    if (done == status::ok && options.self_check &&
        !passes_self_check(again == readings::many ? feed : message_feed(), out, hashed)) {
      done = status::fault_detected;
    }
    if (done == status::fault_detected) detail::forget_records<Traversal>(cache);
    info.cache_rebuilt = job.rebuilt;
    return done;
  }

  /// Runs the public verifier on a new signature. If `message` is empty because it cannot be read
  /// again, the verifier is given the digest, and the randomizer that went into that is compared.
  [[nodiscard]] HBS_NOINLINE bool passes_self_check(const message_feed message, byte_view signature,
                                                    byte_view hashed) const {
    const hbs::public_key key = public_key();
    const auto is_valid = [&](const auto& signed_thing) HBS_INLINE_LAMBDA {
      return detail::verify_with<Profile>(traits::scheme_of(params()), key.raw(), signed_thing,
                                          detail::memory_source{signature}) == verdict::valid;
    };
    if (message) return is_valid(message);
    const std::size_t n = material().root().size();
    const std::size_t at = detail::layout_of(params(), params().levels - 1U).randomizer;
    return is_valid(detail::known_digest{hashed.subspan(n, n)}) &&
           detail::equal(signature.subspan(at, n), hashed.first(n));
  }

  detail::last_verified_path* last_path() {
    if constexpr (keeps_last_path) return &last_path_;
    return nullptr;
  }

  static constexpr bool keeps_last_path = Profile::fast && detail::may_keep_last_path;

  private_key key_;
  Store store_;
  tree_cache<Scheme, Traversal> cache_;
  index_range reserved_;
  status health_;
  [[no_unique_address]] std::conditional_t<keeps_last_path, detail::last_verified_path,
                                           std::tuple<>> last_path_;
};

}  // namespace hbs::inline HBS_ISA
