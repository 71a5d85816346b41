// Key generation.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

#include "hbs/base/function_ref.hpp"
#include "hbs/base/status.hpp"
#include "hbs/hash/profile.hpp"
#include "hbs/sign/forest.hpp"
#include "hbs/sign/private_key.hpp"
#include "hbs/sign/tree_cache.hpp"

namespace hbs::inline HBS_ISA {

/// Fills its argument from a cryptographic generator, and says whether it could.
using random_source = function_ref<bool(byte_span out)>;

/// For `generate_key` and `key_from_seed`.
struct keygen_options {
  /// The index that the cache is made ready for.
  std::uint64_t first_index = 0;
  /// As in sign_options, and it should match them.
  bool confirm_roots = true;
  build_options build{};
};

namespace detail {

/// A random_source that is none.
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

/// The same, and in this storage.
template <class Scheme, class Traversal>
status check_fit(const parameters& params, const tree_cache<Scheme, Traversal>& cache) {
  if (const status fit = check_parameters<Scheme>(params); fit != status::ok) return fit;
  return cache.storage().size() < known_cache_size<Traversal>(params) ? status::buffer_too_small
                                                                      : status::ok;
}

/// The same, for a key that exists.
template <class Scheme, class Traversal>
status check_fit(const private_key& key, const tree_cache<Scheme, Traversal>& cache) {
  return is_moved_from(key.params()) ? status::moved_from : check_fit(key.params(), cache);
}

/// Builds the top tree, whose root completes the key, and the first tree of each lower level.
template <class Tree, class Traversal, unsigned MaxHeight, class Checkpoint>
HBS_NOINLINE status plant(key_material& key, byte_span storage, const keygen_options& options,
                          Checkpoint checkpoint) {
  using forest_type = forest<Tree, Traversal, MaxHeight>;
  const unsigned levels = forest_type::keeps_trees ? key.params.levels : 1;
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
  forest_type trees(key, storage, options.confirm_roots, build);

  status done =
      trees.build(0, options.first_index, as_nodes<Tree::n>(key.root_bytes)[0], {}, checkpoint);
  before = key.params.trees[0].leaves();
  for (unsigned level = 1; level < levels && done == status::ok; ++level) {
    done = trees.prepare(level, options.first_index);
  }
  return done;
}

template <class Profile, class Scheme, class Traversal, class Checkpoint>
HBS_INLINE result<private_key> generate(const parameters& params,
                                        tree_cache<Scheme, Traversal> cache, random_source random,
                                        const keygen_options& options, Checkpoint checkpoint) {
  using traits = scheme_traits<Scheme>;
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
    made = traits::template with_tree<Profile>(params, [&]<class Tree>(std::type_identity<Tree>) {
      return then_wipe<Tree>([&]() HBS_INLINE_LAMBDA {
        return plant<Tree, Traversal, traits::max_height>(material, cache.storage(), options,
                                                          checkpoint);
      });
    });
  }
  if (made != status::ok) key.fail(made);
  return key;
}

}  // namespace detail

/// Makes a new key, and fills the cache for it.
template <profile Profile = default_profile, class Scheme, class Traversal>
result<private_key> generate_key(const parameters& params, tree_cache<Scheme, Traversal> cache,
                                 random_source random, const keygen_options& options = {}) {
  return detail::generate<Profile>(params, cache, random, options, detail::no_checkpoint{});
}

/// generate_key, for a named set.
template <profile Profile = default_profile, class Scheme, class Traversal>
  requires requires { Scheme::params; }
result<private_key> generate_key(tree_cache<Scheme, Traversal> cache, random_source random,
                                 const keygen_options& options = {}) {
  return generate_key<Profile>(Scheme::params, cache, random, options);
}

/// Makes the key of a given seed: SEED || I, or SK_SEED || SK_PRF || PUB_SEED. It is for known
/// answers and for taking over a key, where it is the caller's job to know the next unused index.
template <profile Profile = default_profile, class Scheme, class Traversal>
result<private_key> key_from_seed(const parameters& params, tree_cache<Scheme, Traversal> cache,
                                  byte_view seed, const keygen_options& options = {}) {
  if (seed.size() != detail::known_seed_size(params)) return status::wrong_seed_length;
  return generate_key<Profile>(params, cache, detail::fixed_seed{seed}, options);
}

}  // namespace hbs::inline HBS_ISA
