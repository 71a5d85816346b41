// Built for a 32-bit target: signs across 2^32 and at the last index, and prints what it made.

#include <array>
#include <cstdint>
#include <cstdio>
#include <utility>

#include "hbs/hbs.hpp"

static_assert(sizeof(std::size_t) == 4);

namespace {

template <class Scheme>
bool sign_from(std::uint64_t first, std::uint64_t end) {
  using cache = hbs::tree_cache<Scheme, hbs::bds<>>;
  static hbs::bytes<cache::size()> storage;
  const hbs::bytes<seed_size(Scheme::params)> seed{1, 2, 3};
  auto key = hbs::key_from_seed(Scheme::params, cache(storage), seed, {.first_index = first});
  if (!key) return false;
  hbs::signer signer(std::move(*key), hbs::volatile_store({first, end}), cache(storage));
  hbs::bytes<Scheme::signature_size> signature;
  while (signer.sign(seed, signature)) {
    if (std::fwrite(signature.data(), signature.size(), 1, stdout) != 1) return false;
  }
  return signer.remaining() == 0;
}

}  // namespace

int main() {
  using xmssmt = hbs::xmssmt_sha2_60_12_192;
  using level = hbs::lms_sha256_m24_h5_w2;
  using hss = hbs::hss<level, level, level, level, level, level, level>;
  constexpr std::uint64_t edge = std::uint64_t{1} << 32U;
  constexpr std::uint64_t end = xmssmt::params.capacity();
  return sign_from<xmssmt>(edge - 1, edge + 1) && sign_from<xmssmt>(end - 1, end) &&
                 sign_from<hss>(edge - 1, edge + 1)
             ? 0
             : 1;
}
