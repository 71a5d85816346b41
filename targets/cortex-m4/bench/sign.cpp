// Signing with BDS and no self-check. The mean over the whole key is scaled by hash calls.

#include <cstdint>

#include "firmware.hpp"
#include "samples.hpp"

namespace {

std::uint64_t decode(const samples::number& encoded) {
  return hbs::detail::load_be<std::uint64_t>(encoded.data());
}

}  // namespace

int main() {
  const auto& given = bench::samples_as<samples::for_sign>();
  static hbs::bytes<samples::sign_cache::size()> storage;
  static hbs::bytes<samples::sign_scheme::signature_size> signature;
  static constexpr hbs::sign_options options{.self_check = false};
  bench::tally all;
  std::uint64_t calls = 0;
  for (const auto& sample : given.signed_messages) {
    storage = sample.cache_before;
    const std::uint64_t index = decode(sample.index);
    hbs::signer signer(*hbs::read_private_key(given.key), hbs::volatile_store({index, index + 1}),
                       samples::sign_cache(storage));
    bool done = false;
    all.measure([&] { done = static_cast<bool>(signer.sign(sample.text, signature, options)); });
    if (!done || signature != sample.signature) return 1;
    calls += decode(sample.hash_calls);
  }
  if (calls == 0) return 1;
  all.print(decode(given.all_hash_calls) * all.cycles / calls /
            samples::sign_scheme::params.capacity());
  return 0;
}
