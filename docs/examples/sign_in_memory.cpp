// Signs with a key that lives only as long as the process, on BDS, without the heap.

#include <hbs/hbs.hpp>
#include <hbs/host/random.hpp>
#include <utility>

int main() {
  using scheme = hbs::lms_sha256_m32_h10_w4;
  using cache = hbs::tree_cache<scheme, hbs::bds<4>>;
  hbs::bytes<cache::size()> storage{};

  auto key = hbs::generate_key(cache(storage), hbs::os_random);
  if (!key) return 1;
  hbs::signer signer(std::move(*key), hbs::volatile_store({0, scheme::params.capacity()}),
                     cache(storage));

  const hbs::bytes<5> message{'h', 'e', 'l', 'l', 'o'};
  hbs::bytes<scheme::signature_size> signature;
  if (!signer.sign(message, signature)) return 1;

  const hbs::public_key public_key = signer.public_key();
  return hbs::verify<scheme>(public_key.raw(), message, signature) == hbs::verdict::valid ? 0 : 1;
}
