// Signing on a device: the index and the traversal's state both survive a reset.
#pragma once

#include "hbs/sign/signer.hpp"
#include "hbs/store/flash_cache.hpp"
#include "hbs/store/flash_store.hpp"
#include "hbs/traversal/bds.hpp"

namespace hbs::inline HBS_ISA {

/// A `signer` for a device, which keeps its state in four sectors of flash. Sectors 0 and 1 are a
/// `flash_store`. Sectors 2 and 3 get a snapshot of the cache after each signature.
///
/// `Scheme` must be a named set, and not `any_scheme`. The driver and the cache's storage must
/// outlive the signer.
template <signature_scheme Scheme, flash_driver Flash, traversal_policy Traversal = bds<>,
          profile Profile = default_profile>
class flash_signer {
 public:
  /// The cache that this signer takes. Its storage needs `cache_type::size()` bytes.
  using cache_type = tree_cache<Scheme, Traversal>;
  static_assert(detail::flash_cache<Flash>::snapshot_size(cache_type::size()) <= Flash::sector_size,
                "hbs: the traversal's state does not fit in a flash sector");

  /// Prepares the flash for a new key, once in that key's life. It calls `flash_store::provision`,
  /// and then saves a snapshot of `cache`, which key generation has filled.
  ///
  /// It gives the errors of `flash_store::provision`, and those of the `signer` constructor if the
  /// key or the cache does not fit. `status::io_failed` means that only the snapshot failed: the
  /// store is provisioned, and the key can be opened.
  static status provision(Flash& flash, const private_key& key, cache_type cache,
                          index_range range = {0, Scheme::params.capacity()}) {
    status done = detail::check_fit(key, cache);
    if (done == status::ok) done = flash_store<Flash>::provision(flash, key, range);
    if (done != status::ok) return done;
    return snapshots_of(flash, key, cache).save(range.next) ? status::ok : status::io_failed;
  }

  /// Opens a key that has been provisioned, and loads the last snapshot into the cache's storage,
  /// which may hold anything beforehand. It writes nothing to the flash, and spends no index.
  ///
  /// It gives the errors of `flash_store::open`, and those of the `signer` constructor if the key
  /// or the cache does not fit. A missing snapshot is no error.
  static result<flash_signer> open(Flash& flash, private_key key, cache_type cache) {
    if (const status fit = detail::check_fit(key, cache); fit != status::ok) return fit;
    result<flash_store<Flash>> store = flash_store<Flash>::open(flash, key);
    if (!store) return store.error();
    detail::flash_cache<Flash> snapshots = snapshots_of(flash, key, cache);
    snapshots.load();
    return flash_signer({std::move(key), *std::move(store), cache}, snapshots);
  }

  /// Returns the key's parameter set.
  [[nodiscard]] const parameters& params() const HBS_LIFETIME_BOUND { return signer_.params(); }
  /// Returns the public key that verifies the signatures.
  [[nodiscard]] hbs::public_key public_key() const { return signer_.public_key(); }
  /// Returns how many signatures are left.
  [[nodiscard]] std::uint64_t remaining() const { return signer_.remaining(); }

  /// Returns false if the snapshot after the last signature could not be written. That signature is
  /// still good.
  [[nodiscard]] bool cache_saved() const { return saved_; }

  /// Calls `signer::sign`, and saves a snapshot if that succeeds. The errors are those of `signer`.
  result<signature_info> sign(byte_view message, byte_span out, const sign_options& options = {}) {
    result<signature_info> made = signer_.sign(message, out, options);
    if (made) saved_ = snapshots_.save(made->index + 1);
    return made;
  }

  /// Calls `signer::sign_pieces`, and saves a snapshot if that succeeds. The errors are those of
  /// `signer`.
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
