#include "blocks.hpp"

#include <random>

#include "hbs/runtime/registry.hpp"

namespace bench {
namespace {

double blocks(hbs::hash_id hash, std::size_t size) {
  std::size_t count = size / 136 + 1;
  if (hash == hbs::hash_id::sha256) count = (size + 8) / 64 + 1;
  if (hash == hbs::hash_id::sha512) count = (size + 16) / 128 + 1;
  if (hash == hbs::hash_id::shake128) count = size / 168 + 1;
  return static_cast<double>(count);
}

/// The mean sum of a signature's digits, checksum included.
double mean_signing_steps(hbs::tree_shape tree) {
  constexpr unsigned samples = 10000;
  const unsigned top = (1U << tree.digit_bits) - 1;
  const unsigned digits = hbs::detail::digit_counts(tree.n, tree.digit_bits).message;
  std::mt19937 random(digits);
  double sum = 0;
  for (unsigned sample = 0; sample < samples; ++sample) {
    unsigned checksum = 0;
    for (unsigned i = 0; i < digits; ++i) checksum += static_cast<unsigned>(random()) & top;
    sum += digits * top - checksum;
    for (; checksum != 0; checksum >>= tree.digit_bits) sum += checksum & top;
  }
  return sum / samples;
}

/// The blocks of each kind of hash call.
struct prices {
  double secret, step, parent, randomizer, message;
  block_count compress;
  double parent_masks;  ///< The part of `parent` that needs no child.
};

prices lms_prices(hbs::tree_shape tree) {
  const auto of = [&](std::size_t size) { return blocks(tree.hash, 22 + size); };
  const std::size_t n = tree.n;
  const double step = of(1 + n);
  return {step, step, of(2 * n), step, of(n + message_size), {0, of(n * tree.chains()) + of(n)}, 0};
}

prices xmss_prices(hbs::tree_shape tree) {
  const std::size_t n = tree.n;
  const auto of = [&](std::size_t size) { return blocks(tree.hash, (n == 24 ? 4 : n) + n + size); };
  const bool is_sha2 = tree.hash == hbs::hash_id::sha256 || tree.hash == hbs::hash_id::sha512;
  const double kept = is_sha2 && n != 24 ? 1 : 0;
  const double prf = of(32) - kept;
  const double parent = 3 * prf + of(2 * n);
  return {of(n + 32) - kept,
          2 * prf + of(n),
          parent,
          of(32),
          of(2 * n + message_size),
          {(tree.chains() - 1) * parent, 0},
          3 * prf};
}

}  // namespace

operation_counts count_blocks(const hbs::parameters& params) {
  const hbs::tree_shape tree = params.trees[0];
  const prices price = hbs::detail::is_lms(params.scheme) ? lms_prices(tree) : xmss_prices(tree);
  const double all_steps = tree.chains() * ((1U << tree.digit_bits) - 1);
  const double signing_steps = mean_signing_steps(tree);
  const double leaf = tree.chains() * price.secret + all_steps * price.step +
                      price.compress.parallel + price.compress.serial;
  const block_count verify{
      (all_steps - signing_steps) * price.step + price.compress.parallel +
          tree.height * price.parent_masks,
      price.message + price.compress.serial + tree.height * (price.parent - price.parent_masks)};
  return {
      {tree.leaves() * leaf + (tree.leaves() - 1) * price.parent, 0},
      {tree.chains() * price.secret + signing_steps * price.step, price.randomizer + price.message},
      verify,
      {verify.parallel + verify.serial, 0}};
}

}  // namespace bench
