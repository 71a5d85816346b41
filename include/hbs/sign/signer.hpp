// A key, a state store and a cache, which together can sign.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

#include "hbs/base/status.hpp"
#include "hbs/engine/verifier.hpp"
#include "hbs/runtime/any_scheme.hpp"
#include "hbs/sign/assemble.hpp"
#include "hbs/sign/keygen.hpp"
#include "hbs/sign/path_memo.hpp"
#include "hbs/sign/search.hpp"
#include "hbs/sign/store.hpp"

namespace hbs::inline HBS_ISA {

/// For one signature. The defaults are the safe ones.
struct sign_options {
  /// How many indexes to take from the store when the signer has none. They share one commit, and
  /// those that are unused when the signer ends are lost.
  std::uint64_t reserve = 1;
  /// Verify each signature before releasing it.
  bool self_check = true;
  /// Let an upper level sign only a root on which two computations agree. Without this, one glitch
  /// while a lower tree is built again can make a one-time key sign two things.
  bool confirm_roots = true;
  /// For the rare signature that must build a whole tree.
  build_options build{};
};

/// What a successful `sign` reports.
struct signature_info {
  std::uint64_t index;
  std::size_t size;    ///< The signature is the first `size` bytes of the buffer.
  bool cache_rebuilt;  ///< The cache was lost, stale or damaged, and a tree was built again.
};

namespace detail {

/// Runs the public verifier on a new signature.
struct self_check {
  /// Without `message`, which could not be read again, the verifier is given the digest, and the
  /// randomizer that went into that is compared.
  template <class Scheme, class Profile, std::size_t N>
  HBS_NOINLINE static bool passes(const private_key& key, message_feed message, byte_view signature,
                                  const bytes<N>& randomizer, const bytes<N>& digest) {
    const parameters& params = key.params();
    const public_key public_part = key.public_key();
    const auto scheme = scheme_for<Scheme>(params);
    if (message) {
      reader in(signature);
      const auto feed = [&](auto& stream) {
        return message([&](byte_view piece) { stream.update(piece); });
      };
      return verify_with<Profile>(scheme, public_part.raw(), in, feed) == verdict::valid;
    }
    const std::size_t at = layout_of(params, params.levels - 1U).randomizer;
    return verify_digest<Profile>(scheme, public_part.raw(), digest, signature) == verdict::valid &&
           equal(signature.subspan(at, N), randomizer);
  }

  template <class Scheme>
  static Scheme scheme_for(const parameters& params) {
    if constexpr (std::same_as<Scheme, any_scheme>) {
      return params;
    } else {
      return {};
    }
  }
};

}  // namespace detail

/// Signs with one key, from one thread at a time. It can be moved but not copied. The store must
/// be this key's own, and the cache's storage must outlive it.
template <signature_scheme Scheme, state_store Store, traversal_policy Traversal = cached<>,
          profile Profile = default_profile>
class signer {
  using traits = detail::scheme_traits<Scheme>;
  template <class Tree>
  using forest_for = detail::forest<Tree, Traversal, traits::max_height>;

 public:
  /// `sign` reports a key of another set, another key's store, and storage that is too small.
  signer(private_key key, Store store, tree_cache<Scheme, Traversal> cache)
      : key_(std::move(key)),
        store_(std::move(store)),
        cache_(cache),
        health_(detail::check_fit(key_, cache)) {
    if (health_ == status::ok && !detail::may_belong_to(store_, key_))
      health_ = status::wrong_store;
  }

  template <bool Never = false>
  signer(private_key /*key*/, tree_cache<Scheme, Traversal> /*cache*/) {
    static_assert(Never, "hbs: a signer needs a store, which keeps its index");
  }

  signer(const signer&) = delete;
  signer& operator=(const signer&) = delete;
  signer(signer&& other) noexcept
      : key_(std::move(other.key_)),
        store_(std::move(other.store_)),
        cache_(other.cache_),
        reserved_(std::exchange(other.reserved_, {})),
        health_(std::exchange(other.health_, status::signer_dead)) {}
  signer& operator=(signer&&) = delete;
  ~signer() = default;

  [[nodiscard]] const parameters& params() const HBS_LIFETIME_BOUND { return key_.params(); }
  [[nodiscard]] hbs::public_key public_key() const { return key_.public_key(); }
  [[nodiscard]] const Store& store() const HBS_LIFETIME_BOUND { return store_; }

  /// The signatures that are left, as far as this signer knows.
  [[nodiscard]] std::uint64_t remaining() const { return reserved_.size() + store_.range().size(); }

  /// Writes `signature_size(params())` bytes to `out`. After a failure, or an exception from a
  /// callback, `out` holds no part of a signature, and an index that was taken stays spent.
  result<signature_info> sign(byte_view message, byte_span out, const sign_options& options = {}) {
    return sign_either(in_one_piece(message), readings::many, detail::no_search{}, out, options);
  }

  /// `sign`, for a message of any length, in constant memory. The pieces are hashed once, so the
  /// self-check covers all but that: a glitch there gives an invalid signature, and no reuse.
  result<signature_info> sign_pieces(message_feed feed, byte_span out,
                                     const sign_options& options = {}) {
    if (!feed) return status::message_unreadable;
    return sign_either(feed, readings::one, detail::no_search{}, out, options);
  }

  /// `sign`, with the best of many randomizers. Any standard verifier accepts the result. Each try
  /// hashes the whole message.
  result<signature_info> sign_searching(byte_view message, byte_span out,
                                        const search_options& search,
                                        const sign_options& options = {}) {
    const auto feed = in_one_piece(message);
    return sign_either(feed, readings::many, detail::randomizer_search{feed, search}, out, options);
  }

  /// The same, for a `feed` that gives the whole message each time that it is called. The
  /// self-check is that of `sign_pieces`.
  result<signature_info> sign_searching(message_feed feed, byte_span out,
                                        const search_options& search,
                                        const sign_options& options = {}) {
    if (!feed) return status::message_unreadable;
    return sign_either(feed, readings::one, detail::randomizer_search{feed, search}, out, options);
  }

  /// Signs `message` followed by the best of many nonces, which the verifier must append too. A try
  /// costs one or two blocks, however long the message is, unless the hash is a user's that
  /// has no `block_size`.
  result<signature_info> sign_with_nonce(byte_view message, search_nonce& nonce, byte_span out,
                                         const search_options& search,
                                         const sign_options& options = {}) {
    const auto feed = [&](message_sink sink) {
      sink(message);
      sink(nonce);
      return true;
    };
    return sign_either(feed, readings::many, detail::nonce_search{message, search, &nonce}, out,
                       options);
  }

  /// Builds the top tree into a cache that is known to be empty, and spends no index. Signing would
  /// do that too, but only after its commit.
  status fill_cache(const build_options& build = {}) {
    return build_ahead(false, build, []<class Tree>(forest_for<Tree>& trees, std::uint64_t next) {
      typename Tree::node root;
      return trees.build(0, next, root, {});
    });
  }

  /// The same for the lower trees of the next index, as after a jump to it. Give it the options
  /// that will sign.
  status fill_lower_trees(const sign_options& options = {}) {
    return build_ahead(options.confirm_roots, options.build, [&](auto& trees, std::uint64_t next) {
      status built = status::ok;
      for (unsigned level = 1; trees.keeps_trees && level < params().levels; ++level) {
        if (built == status::ok) built = trees.prepare(level, next);
      }
      return built;
    });
  }

 private:
  /// Whether the self-check may call a feed again.
  enum class readings : std::uint8_t { one, many };

  HBS_INLINE static auto in_one_piece(const byte_view& message) {
    return [&message](message_sink sink) {
      sink(message);
      return true;
    };
  }

  /// Runs `work(trees, index)` for the index that will sign next, if there is one.
  template <class Work>
  status build_ahead(bool twice, const build_options& build, const Work& work) {
    if (health_ != status::ok || remaining() == 0) return health_;
    const std::uint64_t next = reserved_.size() != 0 ? reserved_.next : store_.range().next;
    return traits::template with_tree<Profile>(params(), [&]<class Tree>(std::type_identity<Tree>) {
      forest_for<Tree> trees(detail::key_access::of(key_), cache_.storage(), twice, build);
      return detail::then_wipe<Tree>([&] { return work(trees, next); });
    });
  }

  template <class Search>
  result<signature_info> sign_either(message_feed feed, readings again, Search search,
                                     byte_span out, const sign_options& options) {
    if (health_ != status::ok) return health_;
    const std::size_t size = detail::known_signature_size(params());
    if (out.size() < size) return status::buffer_too_small;
    if (const status taken = reserve(options.reserve); taken != status::ok) return taken;
    signature_info info{reserved_.take(1).next, size, false};
    detail::on_exception unwinding([&] {
      detail::wipe(out.data(), info.size);
      memo_.forget();
    });
    const status made = traits::template with_tree<Profile>(
        params(), [&]<class Tree>(std::type_identity<Tree>) HBS_INLINE_LAMBDA {
          forest_for<Tree> trees(detail::key_access::of(key_), cache_.storage(),
                                 options.confirm_roots, options.build);
          return detail::then_wipe<Tree>([&]() HBS_INLINE_LAMBDA {
            const status sought = trees.seek_top(info.index);
            return sought != status::ok
                       ? sought
                       : make(trees, feed, again, search, out.first(info.size), options, info);
          });
        });
    unwinding.dismiss();
    if (made == status::ok) return info;
    detail::wipe(out.data(), info.size);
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

  template <class Tree, class Search>
  HBS_NOINLINE status make(forest_for<Tree>& trees, message_feed feed, readings again,
                           Search search, byte_span out, const sign_options& options,
                           signature_info& info) {
    detail::assembler parts(detail::key_access::of(key_), trees, memo_, info.index, out);
    // The feed is the caller's code, and may have forked.
    const auto checked_feed = [&](message_sink sink) {
      return feed(sink) ? survive(store_.owns()) : status::message_unreadable;
    };
    typename Tree::node randomizer;
    typename Tree::node digest;
    status done = parts.sign(checked_feed, search, randomizer, digest);
    if (done == status::ok && options.self_check &&
        !detail::self_check::passes<Scheme, Profile>(
            key_, again == readings::many ? feed : message_feed(), out, randomizer, digest)) {
      done = status::fault_detected;
    }
    if (done == status::fault_detected) trees.forget();
    if (done != status::ok) memo_.forget();
    info.cache_rebuilt = parts.rebuilt();
    return done;
  }

  private_key key_;
  Store store_;
  tree_cache<Scheme, Traversal> cache_;
  index_range reserved_;
  status health_;
  [[no_unique_address]] std::conditional_t<Profile::fast && sizeof(void*) == 8,
                                           detail::path_memo<traits::max_height>, detail::no_memo>
      memo_;
};

}  // namespace hbs::inline HBS_ISA
