// Makes keys and signatures from fixed seeds and prints them, so that two builds can be compared.
#pragma once

#include <cstdio>
#include <string_view>
#include <utility>

#include "hbs/hbs.hpp"

namespace test {

inline bool print(hbs::byte_view made) {
  return std::fwrite(made.data(), made.size(), 1, stdout) == 1;
}

template <class Scheme>
bool print_key_and_signatures() {
  using cache = hbs::tree_cache<Scheme>;
  static hbs::bytes<cache::size()> storage;
  const hbs::bytes<seed_size(Scheme::params)> seed{1, 2, 3};
  auto key = hbs::key_from_seed(Scheme::params, cache(storage), seed, {.confirm_roots = false});
  if (!key) return false;
  const hbs::public_key public_key = key->public_key();
  hbs::signer signer(std::move(*key), hbs::volatile_store({0, 2}), cache(storage));

  const hbs::bytes<131> message{4, 5, 6};
  const hbs::bytes<131> other{4, 5, 7};
  hbs::bytes<Scheme::signature_size> signature;
  const auto verdict_on = [&](hbs::byte_view text) {
    return hbs::verify<Scheme>(public_key.raw(), text, signature);
  };
  const auto check_and_print = [&] {
    return verdict_on(message) == hbs::verdict::valid &&
           verdict_on(other) == hbs::verdict::invalid && print(signature);
  };
  // An odd number of tries leaves the last pass with idle lanes.
  return print(public_key.raw()) && signer.sign(message, signature) && check_and_print() &&
         signer.sign_searching(message, signature, {.tries = 23}) && check_and_print();
}

inline bool print_suite(std::string_view suite) {
  if (suite == "sha256") return print_key_and_signatures<hbs::lms_sha256_m32_h5_w4>();
#if !defined(HBS_ONE_SUITE)
  if (suite == "sha256_192") return print_key_and_signatures<hbs::lms_sha256_m24_h5_w4>();
  if (suite == "sha512") return print_key_and_signatures<hbs::xmssmt_sha2_20_4_512>();
  if (suite == "shake") return print_key_and_signatures<hbs::xmssmt_shake256_20_4_192>();
#endif
  return false;
}

}  // namespace test
