// Making keys in files, and signing with them.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

#include "hbs/host/cache_file.hpp"
#include "hbs/host/key_file.hpp"
#include "hbs/host/random.hpp"
#include "hbs/runtime/any_scheme.hpp"
#include "hbs/sign/signer.hpp"

namespace hbs {

/// Makes a key in `path`, with mode 0600, and its cache in `path` + ".cache". It never overwrites
/// a key, and returns the public key only once the private key is safely stored.
template <signature_scheme Scheme = any_scheme, profile Profile = default_profile>
host_result<public_key> create_key_file(const std::filesystem::path& path, const parameters& params,
                                        const build_options& build = {},
                                        random_source random = os_random) {
  using namespace detail;
  const std::filesystem::path cache_path = cache_path_of(path);
  if (name_is_taken(path)) return error_in(path, status::already_exists);
  if (name_is_taken(cache_path) &&
      !has_cache_magic(descriptor(cache_path, O_RDONLY | O_NONBLOCK))) {
    return error_in(cache_path, status::already_exists);
  }
  if (const status fit = check_parameters<Scheme>(params); fit != status::ok) {
    return host_error{fit, to_string(fit)};
  }
  auto stored_key = new_file::beside(path, 0600);
  if (!stored_key) return stored_key.error();
  if (!stored_key->file().allocate(3 * block_size)) return system_error("write", path);
  auto stored_cache = new_file::beside(cache_path, 0666);
  if (!stored_cache) return stored_cache.error();
  const auto cache =
      cache_file::create(*stored_cache, cache_path, tree_cache<Scheme>::size(params));
  if (!cache) return cache.error();

  const auto key =
      generate_key<Profile>(params, tree_cache<Scheme>(cache->storage()), random, {.build = build});
  if (!key) return host_error{key.error(), to_string(key)};
  if (host_error failed = write_key_file(*stored_key, *key, {0, params.capacity()})) return failed;
  // The key is whole without its cache, and the first signature reports a missing one.
  (void)stored_cache->replace();
  return key->public_key();
}

/// A signature from a key file, and what its maker should hear about.
struct file_signature {
  std::vector<std::uint8_t> bytes;
  std::uint64_t index;
  bool cache_rebuilt;   ///< The cache was lost, stale or damaged, and a tree was built again.
  bool state_repaired;  ///< One copy of the key's range was damaged, and was written again.
};

/// Signs with a key file and its cache. Threads may share one, and take turns.
template <signature_scheme Scheme = any_scheme, profile Profile = default_profile>
class file_signer {
 public:
  static host_result<file_signer> open(const std::filesystem::path& path) {
    auto opened = key_file::open(path);
    if (!opened) return opened.error();
    const parameters params = opened->key.params();
    const status fit = detail::check_parameters<Scheme>(params);
    if (fit != status::ok) return detail::error_in(path, fit);
    auto cache =
        detail::cache_file::open(detail::cache_path_of(path), tree_cache<Scheme>::size(params));
    if (!cache) return cache.error();
    return file_signer(std::make_unique<parts>(path, std::move(*opened), std::move(*cache)));
  }

  [[nodiscard]] const parameters& params() const { return self_->core.params(); }
  [[nodiscard]] hbs::public_key public_key() const { return self_->core.public_key(); }
  /// Why the cache cannot be kept on disk, if it cannot. Signing works, but may be slow to start.
  [[nodiscard]] const host_error& cache_trouble() const { return self_->cache.trouble(); }

  /// The signatures that were left when this signer last looked.
  [[nodiscard]] std::uint64_t remaining() const {
    const std::lock_guard turn(self_->mutex);
    return self_->core.remaining();
  }

  host_result<file_signature> sign(byte_view message, const sign_options& options = {}) {
    return take_turn([&](byte_span out) { return self_->core.sign(message, out, options); });
  }

  /// `sign`, for a message of any length, in constant memory.
  host_result<file_signature> sign_pieces(message_feed feed, const sign_options& options = {}) {
    return take_turn([&](byte_span out) { return self_->core.sign_pieces(feed, out, options); });
  }

  /// As signer::sign_searching. `message` is a byte_view, or a message_feed that can start again.
  template <class Message>
  host_result<file_signature> sign_searching(const Message& message, const search_options& search,
                                             const sign_options& options = {}) {
    return take_turn(
        [&](byte_span out) { return self_->core.sign_searching(message, out, search, options); });
  }

  /// As signer::sign_with_nonce.
  host_result<file_signature> sign_with_nonce(byte_view message, search_nonce& nonce,
                                              const search_options& search,
                                              const sign_options& options = {}) {
    return take_turn([&](byte_span out) {
      return self_->core.sign_with_nonce(message, nonce, out, search, options);
    });
  }

 private:
  struct parts {
    parts(std::filesystem::path from, opened_key opened, detail::cache_file trees)
        : path(std::move(from)),
          cache(std::move(trees)),
          core(std::move(opened.key), std::move(opened.store),
               tree_cache<Scheme>(cache.storage())) {}

    std::filesystem::path path;
    detail::cache_file cache;
    signer<Scheme, key_file, cached<>, Profile> core;
    detail::fork_detector fork;
    std::mutex mutex;
  };

  explicit file_signer(std::unique_ptr<parts> self) : self_(std::move(self)) {}

  template <class Sign>
  host_result<file_signature> take_turn(const Sign& sign) {
    if (!self_) return host_error{status::signer_dead, to_string(status::signer_dead)};
    // Before the mutex, which a child may have inherited in any state.
    if (self_->fork.forked()) return detail::error_in(self_->path, status::forked);
    const std::lock_guard turn(self_->mutex);
    const key_file& store = self_->core.store();
    const unsigned repairs = store.repairs();
    std::vector<std::uint8_t> out(signature_size(params()));
    const result<signature_info> made = sign(out);
    if (made)
      return file_signature{std::move(out), made->index, made->cache_rebuilt,
                            store.repairs() != repairs};
    return made.error() == store.failure().code ? store.failure()
                                                : detail::error_in(self_->path, made.error());
  }

  std::unique_ptr<parts> self_;
};

}  // namespace hbs
