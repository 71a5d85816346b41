// Key generation.
#pragma once

#include "hbs/key/growing_trees.hpp"

namespace hbs {

/// A callback that fills `out` from a cryptographic generator, and returns whether it could.
using random_source = function_ref<bool(byte_span out)>;

/// Options for `generate_key` and `key_from_seed`.
struct keygen_options {
  /// The index that will sign first. The cache is made ready for it.
  std::uint64_t first_index = 0;
  /// Whether to compute the root of each lower tree twice. Give it the value that
  /// `sign_options::confirm_roots` will have.
  bool confirm_roots = true;
  /// Progress and threads, for building the trees.
  build_options build{};
};

}  // namespace hbs

namespace hbs::inline HBS_ISA {
namespace detail {

/// A random_source that gives a known seed.
struct fixed_seed {
  byte_view seed;

  bool operator()(byte_span out) const {
    copy(seed, out);
    return true;
  }
};

/// Whether a key with these parameters can sign as `Scheme`.
template <class Scheme>
status check_parameters(const parameters& params) {
  if (!scheme_traits<Scheme>::accepts(params)) return status::wrong_parameters;
  return mixes_hashes(params) ? status::mixed_hashes : status::ok;
}

/// Whether it can sign as `Scheme` with this cache.
template <class Scheme, class Traversal>
status check_fit(const parameters& params, const tree_cache<Scheme, Traversal>& cache) {
  if (const status fit = check_parameters<Scheme>(params); fit != status::ok) return fit;
  return cache.storage().size() < cache_offset<Traversal>(params, params.levels)
             ? status::buffer_too_small
             : status::ok;
}

/// The same, for a key that exists.
template <class Scheme, class Traversal>
status check_fit(const private_key& key, const tree_cache<Scheme, Traversal>& cache) {
  return is_moved_from(key.params()) ? status::moved_from : check_fit(key.params(), cache);
}

/// Builds the top tree, whose root completes the key, and the first tree of each lower level. RFC
/// 8554 sections 5.3 and 6.1; RFC 8391 algorithms 10 and 15.
template <class Scheme, class Traversal, class Profile>
HBS_NOINLINE status build_first_trees(key_material& key, byte_span storage,
                                      const keygen_options& options, checkpoint* kept) {
  const unsigned levels = cached_levels<Scheme, Traversal, Profile>(key.params);
  std::uint64_t total = key.params.trees[0].leaves();
  for (unsigned level = 1; level < levels; ++level) {
    total += std::uint64_t{key.params.trees[level].leaves()} * (options.confirm_roots ? 2 : 1);
  }
  std::uint64_t before = 0;
  const auto overall = [&](std::uint64_t done, std::uint64_t of_tree) {
    const std::uint64_t now = before + done;
    if (done == of_tree) before = now;
    return !options.build.progress || options.build.progress(now, total);
  };
  const build_options build{overall, options.build.parallel};
  const keyed_cache cache{&key, storage, &build, options.confirm_roots};
  const status top = build_levels<Scheme, Traversal, Profile>(cache, 0, 1, options.first_index,
                                                              key.root_bytes, kept);
  // A resumed build may have found the top tree done, and reported nothing.
  before = key.params.trees[0].leaves();
  return top != status::ok
             ? top
             : build_levels<Scheme, Traversal, Profile>(cache, 1, levels, options.first_index);
}

template <class Profile, class Scheme, class Traversal>
HBS_INLINE result<private_key> generate(const parameters& params,
                                        tree_cache<Scheme, Traversal> cache, random_source random,
                                        const keygen_options& options, checkpoint* kept = nullptr) {
  result<private_key> key(std::in_place, blank_key{});
  key_material& material = key_access::of(*key);
  material.params = params;
  status made = check_fit(params, cache);
  if (made == status::ok && options.first_index >= params.capacity()) made = status::exhausted;
  if (made == status::ok &&
      !(random && random(byte_span(material.seed_bytes).first(known_seed_size(params))))) {
    made = status::random_failed;
  }
  if (made == status::ok) {
    made = then_wipe<tree_of<Scheme, Profile>>([&]() HBS_INLINE_LAMBDA {
      return build_first_trees<Scheme, Traversal, Profile>(material, cache.storage(), options,
                                                           kept);
    });
  }
  if (made != status::ok) key.fail(made);
  return key;
}

}  // namespace detail

/// Makes a new key with a seed from `random`, and fills the cache for it. Its errors are:
///
/// - `status::wrong_parameters`: `params` is not a set that the cache's `Scheme` accepts.
/// - `status::mixed_hashes`: the levels use different hash functions.
/// - `status::buffer_too_small`: the cache's storage is too small.
/// - `status::exhausted`: `options.first_index` is not below the set's capacity.
/// - `status::random_failed`: `random` is empty, or returned false.
/// - `status::cancelled`: `build_options::progress` returned false.
/// - `status::hash_failed`: the hash engine failed.
/// - `status::fault_detected`: two computations of a lower root disagree.
template <profile Profile = default_profile, class Scheme, class Traversal>
result<private_key> generate_key(const parameters& params, tree_cache<Scheme, Traversal> cache,
                                 random_source random, const keygen_options& options = {}) {
  return detail::generate<Profile>(params, cache, random, options);
}

/// Makes a new key of the named set that is the cache's `Scheme`. It has the same errors as the
/// overload that takes `parameters`.
template <profile Profile = default_profile, class Scheme, class Traversal>
  requires requires { Scheme::params; }
result<private_key> generate_key(tree_cache<Scheme, Traversal> cache, random_source random,
                                 const keygen_options& options = {}) {
  return generate_key<Profile>(Scheme::params, cache, random, options);
}

/// Makes the key that a given seed determines, and fills the cache for it. The seed is `SEED || I`
/// for LMS and HSS, and `SK_SEED || SK_PRF || PUB_SEED` for XMSS and XMSS^MT.
///
/// Use it for known-answer tests, or to take over a key. If the key has signed before, you must
/// know its next unused index. It gives `status::wrong_seed_length` unless the seed has
/// `seed_size(params)` bytes, and otherwise the errors of `generate_key`.
template <profile Profile = default_profile, class Scheme, class Traversal>
result<private_key> key_from_seed(const parameters& params, tree_cache<Scheme, Traversal> cache,
                                  byte_view seed, const keygen_options& options = {}) {
  if (seed.size() != detail::known_seed_size(params)) return status::wrong_seed_length;
  return generate_key<Profile>(params, cache, detail::fixed_seed{seed}, options);
}

}  // namespace hbs::inline HBS_ISA
