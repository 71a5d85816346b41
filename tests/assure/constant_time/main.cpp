// Makes keys and signs under valgrind, with the secrets marked undefined. Valgrind then reports any
// branch or address that depends on one.

#include <valgrind/memcheck.h>

#define HBS_DECLASSIFY(address, size) VALGRIND_MAKE_MEM_DEFINED(address, size)

#include <cstdio>
#include <utility>

#include "hbs/hbs.hpp"
#include "support/data.hpp"
#include "support/simulated_flash.hpp"

namespace {

using test::blob;

/// All of it is marked but I, or PUB_SEED.
blob secret_seed(const hbs::parameters& set) {
  blob seed = test::seeded().bytes(seed_size(set));
  VALGRIND_MAKE_MEM_UNDEFINED(seed.data(),
                              (hbs::detail::is_lms(set.scheme) ? 1 : 2) * set.trees[0].n);
  return seed;
}

template <class Scheme, class Traversal>
bool signs(const hbs::parameters& set = Scheme::params) {
  using cache = hbs::tree_cache<Scheme, Traversal>;
  const blob seed = secret_seed(set);
  blob storage(cache::size(set));
  // The last leaf of a bottom tree, so that the signatures cross into the next.
  const std::uint64_t first = set.trees[set.levels - 1U].leaves() - (set.levels == 1 ? 3 : 1);
  const auto made =
      hbs::key_from_seed<HBS_PROFILE>(set, cache(storage), seed, {.first_index = first});
  if (!made) return false;
  hbs::bytes<hbs::private_key_size> stored;
  write_private_key(*made, stored);
  auto key = hbs::read_private_key(stored);
  if (!key) return false;
  hbs::signer<Scheme, hbs::volatile_store, Traversal, HBS_PROFILE> signer(
      std::move(*key), hbs::volatile_store({first, set.capacity()}), cache(storage));
  blob signature(signature_size(set));
  return signer.sign({}, signature) && signer.sign({}, signature) &&
         signer.sign_searching(test::text("firmware"), signature, {.tries = 20});
}

/// As the command does, with the set chosen at run time.
bool signs_as(const char* name, hbs::family scheme) {
  return signs<hbs::any_scheme, hbs::cached<>>(*hbs::find_parameters(name, scheme));
}

/// The state in flash has tags that the seed keys. Each signature follows a reset.
template <class Scheme>
bool signs_from_flash() {
  using device = test::simulated_flash<2048, 4, 4>;
  using signer = hbs::flash_signer<Scheme, device, hbs::bds<2>, HBS_PROFILE>;
  device flash;
  blob storage(signer::cache_type::size());
  const typename signer::cache_type cache(storage);
  const auto made =
      hbs::key_from_seed<HBS_PROFILE>(Scheme::params, cache, secret_seed(Scheme::params));
  if (!made || signer::provision(flash, *made, cache) != hbs::status::ok) return false;
  hbs::bytes<hbs::private_key_size> stored;
  write_private_key(*made, stored);
  blob signature(Scheme::signature_size);
  for (unsigned reset = 0; reset < 2; ++reset) {
    auto key = hbs::read_private_key(stored);
    if (!key) return false;
    auto opened = signer::open(flash, std::move(*key), cache);
    if (!opened || !opened->sign({}, signature) || !opened->cache_saved()) return false;
  }
  return true;
}

bool all_sign() {
  using hbs::basic_lms;
  using hbs::basic_xmss;
  using hbs::bitmask_tweak;
  using hbs::l_tree;
  using sha_level = basic_lms<hbs::sha256, 32, 3, 2>;
  return signs<hbs::hss<sha_level, sha_level>, hbs::cached<1>>() &&
         signs<basic_lms<hbs::shake256, 24, 4, 2>, hbs::bds<2>>() &&
         signs<basic_xmss<hbs::sha256, 32, 6, 2, bitmask_tweak, l_tree, 2>, hbs::bds<2>>() &&
         signs<basic_xmss<hbs::sha512, 64, 2, 1, bitmask_tweak, l_tree, 2>, hbs::recompute>() &&
         signs_from_flash<basic_lms<hbs::sha256, 32, 4, 2>>() &&
         signs_as("lms_sha256_m32_h5_w4", hbs::family::hss) &&
         signs_as("lms_sha256_m24_h5_w8", hbs::family::lms) &&
         signs_as("xmssmt_shake_20_4_256", hbs::family::xmssmt);
}

/// Shows that valgrind is there, and that a secret stays one through a hash.
bool notices_a_leak() {
  hbs::bytes<32> value{};
  VALGRIND_MAKE_MEM_UNDEFINED(value.data(), 1);
  hbs::hash_context<hbs::sha256, HBS_PROFILE> hash;
  hash.update(value);
  hash.finish(value);
  const auto before = VALGRIND_COUNT_ERRORS;
  std::puts("One report must follow, of a branch that is meant to leak.");
  static_cast<void>(std::fflush(stdout));
  if (value[31] == 0) std::puts("");
  return VALGRIND_COUNT_ERRORS > before;
}

}  // namespace

int main() {
  for (const hbs::backend backend : hbs::backends) {
    if (!HBS_PROFILE::fast && backend != hbs::backend::portable) continue;
    const bool runs = hbs::use_backend(backend);
    if (runs && !all_sign()) return 1;
    std::printf("%s: %s\n", to_string(backend), runs ? "checked" : "not available under valgrind");
  }
  return VALGRIND_COUNT_ERRORS == 0 && notices_a_leak() ? 0 : 1;
}
