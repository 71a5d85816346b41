// Signs with a key that lives only as long as the process, on BDS, without the heap.

#include <hbs/host.hpp>  // for os_random; <hbs/hbs.hpp> has all the rest
#include <utility>

int main() {
  const hbs::byte_view message = hbs::bytes_of("hello");

  using scheme = hbs::lms_sha256_m32_h10_w4;
  using cache = hbs::tree_cache<scheme, hbs::bds<4>>;
  hbs::bytes<cache::size()> storage{};
  auto key = hbs::generate_key(cache(storage), hbs::os_random);
  if (!key) return 1;

  hbs::volatile_store store({0, scheme::params.capacity()});
  hbs::signer signer(std::move(*key), std::move(store), cache(storage));
  hbs::bytes<scheme::signature_size> signature;
  if (!signer.sign(message, signature)) return 1;
  if (hbs::verify<scheme>(signer.public_key(), message, signature) != hbs::verdict::valid) return 1;

  // A standard signature, the cheapest to verify of 4,096.
  if (!signer.sign_searching(message, signature, {.tries = 4096})) return 1;
  if (hbs::verify<scheme>(signer.public_key(), message, signature) != hbs::verdict::valid) return 1;

  // Quicker for a long message, but the verifier must append the nonce too.
  hbs::search_nonce nonce;
  if (!signer.sign_with_nonce(message, nonce, signature, {.tries = 4096})) return 1;
  hbs::verifier<scheme> check(signer.public_key().raw(), signature);
  check.update(message);
  check.update(nonce);
  return check.finish() == hbs::verdict::valid ? 0 : 1;
}
