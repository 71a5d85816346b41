// Signing on a device: the index and the traversal's state both survive a reset.
#pragma once

#include "hbs/sign/signer.hpp"
#include "hbs/store/flash_cache.hpp"
#include "hbs/store/flash_store.hpp"
#include "hbs/traversal/bds.hpp"

namespace hbs::inline HBS_ISA {

/// A `signer` of a named set on four sectors: 0 and 1 are a `flash_store`, and 2 and 3 get a
/// snapshot of the cache after each signature. The driver and the cache's storage must outlive it.
template <signature_scheme Scheme, flash_driver Flash, traversal_policy Traversal = bds<>,
          profile Profile = default_profile>
class flash_signer {
 public:
  using cache_type = tree_cache<Scheme, Traversal>;
  static_assert(detail::flash_cache<Flash>::snapshot_size(cache_type::size()) <= Flash::sector_size,
                "hbs: the traversal's state does not fit in a flash sector");

  /// `flash_store::provision`, and then a snapshot of the cache that key generation filled.
  static status provision(Flash& flash, const private_key& key, cache_type cache,
                          index_range range = {0, Scheme::params.capacity()}) {
    status done = detail::check_fit(key, cache);
    if (done == status::ok) done = flash_store<Flash>::provision(flash, key, range);
    if (done != status::ok) return done;
    return snapshots_of(flash, key, cache).save(range.next) ? status::ok : status::io_failed;
  }

  /// Only reads. It fills the cache's storage, which may hold anything.
  static result<flash_signer> open(Flash& flash, private_key key, cache_type cache) {
    if (const status fit = detail::check_fit(key, cache); fit != status::ok) return fit;
    result<flash_store<Flash>> store = flash_store<Flash>::open(flash, key);
    if (!store) return store.error();
    detail::flash_cache<Flash> snapshots = snapshots_of(flash, key, cache);
    snapshots.load();
    return flash_signer({std::move(key), *std::move(store), cache}, snapshots);
  }

  [[nodiscard]] const parameters& params() const HBS_LIFETIME_BOUND { return signer_.params(); }
  [[nodiscard]] hbs::public_key public_key() const { return signer_.public_key(); }
  [[nodiscard]] std::uint64_t remaining() const { return signer_.remaining(); }

  /// False if the last signature's snapshot could not be written. That signature is still good.
  [[nodiscard]] bool cache_saved() const { return saved_; }

  /// As `signer::sign`.
  result<signature_info> sign(byte_view message, byte_span out, const sign_options& options = {}) {
    result<signature_info> made = signer_.sign(message, out, options);
    if (made) saved_ = snapshots_.save(made->index + 1);
    return made;
  }

  /// As `signer::sign_pieces`.
  result<signature_info> sign_pieces(message_feed feed, byte_span out,
                                     const sign_options& options = {}) {
    result<signature_info> made = signer_.sign_pieces(feed, out, options);
    if (made) saved_ = snapshots_.save(made->index + 1);
    return made;
  }

 private:
  using signer_type = signer<Scheme, flash_store<Flash>, Traversal, Profile>;

  flash_signer(signer_type&& opened, const detail::flash_cache<Flash>& snapshots)
      : signer_(std::move(opened)), snapshots_(snapshots) {}

  static detail::flash_cache<Flash> snapshots_of(Flash& flash, const private_key& key,
                                                 cache_type cache) {
    return {flash, key, cache.storage().first(cache_type::size())};
  }

  signer_type signer_;
  detail::flash_cache<Flash> snapshots_;
  bool saved_ = true;
};

}  // namespace hbs::inline HBS_ISA
