// The standard library needs __GNUC__, so all of it that hbs uses comes first.
#include <array>
#include <bit>
#include <boost/pfr/core.hpp>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <new>
#include <optional>
#include <span>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>
#include <variant>

#if !defined(HBS_KEEP_GNU)
#undef __GNUC__
#endif

#include "hbs/experimental.hpp"
#include "hbs/hbs.hpp"

namespace {

template <class Scheme>
bool signs_and_verifies() {
  using cache = hbs::tree_cache<Scheme>;
  static hbs::bytes<cache::size()> storage;
  const hbs::bytes<seed_size(Scheme::params)> seed{1, 2, 3};
  auto key = hbs::key_from_seed(Scheme::params, cache(storage), seed);
  if (!key) return false;
  hbs::signer signer(std::move(*key), hbs::volatile_store({0, 2}), cache(storage));
  hbs::bytes<Scheme::signature_size> signature;
  return signer.sign(seed, signature) &&
         hbs::verify<Scheme>(signer.public_key(), seed, signature) == hbs::verdict::valid &&
         hbs::verify<Scheme>(signer.public_key(), {}, signature) == hbs::verdict::invalid;
}

}  // namespace

int main() {
  return signs_and_verifies<hbs::hss<hbs::lms_sha256_m32_h5_w2, hbs::lms_sha256_m32_h5_w2>>() &&
                 signs_and_verifies<hbs::xmssmt_shake256_20_4_192>()
             ? 0
             : 1;
}
