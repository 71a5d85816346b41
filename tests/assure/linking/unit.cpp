// One source, compiled twice with different flags into one program.

#include <utility>

#include "assure/linking/unit.hpp"

namespace {

template <class Scheme>
bool signs_and_verifies(hbs::bytes<32>& name) {
  using cache = hbs::tree_cache<Scheme>;
  constexpr hbs::parameters set = Scheme::params;
  static hbs::bytes<cache::size()> storage;
  static hbs::bytes<Scheme::signature_size> signature;
  auto key = hbs::key_from_seed(set, cache(storage), hbs::bytes<seed_size(set)>{1});
  if (!key) return false;
  const auto file = write_public_key(key->public_key(), hbs::key_format::pem);
  const auto open = hbs::read_public_key(file->view());
  hbs::signer signer(std::move(*key), hbs::volatile_store({3, 4}), cache(storage));
  if (!open || !signer.sign(name, signature)) return false;
  const bool valid = hbs::verify<Scheme>(open->raw(), name, signature) == hbs::verdict::valid;
  name = hbs::fingerprint(*open);
  return valid && hbs::verify<Scheme>(open->raw(), name, signature) == hbs::verdict::invalid &&
         hbs::find_parameters(name_of(set).view());
}

}  // namespace

bool HBS_UNIT(hbs::bytes<32>& name) {
  using level = hbs::lms_sha256_m32_h5_w2;
  return signs_and_verifies<hbs::hss<level, level>>(name) &&
         signs_and_verifies<hbs::xmssmt_shake256_20_4_192>(name);
}

hbs::result<hbs::public_key> HBS_SIGN(const hbs::parameters& set, hbs::index_range range,
                                      hbs::byte_span signature, const hbs::keygen_options& keygen,
                                      const hbs::sign_options& signing) {
#ifdef HBS_COMPILED
  using scheme = hbs::any_scheme;
#else
  using scheme = hbs::lms_sha256_m32_h5_w2;
#endif
  static hbs::bytes<1U << 16U> storage;
  const hbs::tree_cache<scheme> cache(storage);
  auto key = hbs::key_from_seed(set, cache, hbs::bytes<48>{2}, keygen);
  if (!key) return key.error();
  hbs::signer signer(std::move(*key), hbs::volatile_store(range), cache);
  const auto made = signer.sign({}, signature, signing);
  if (!made) return made.error();
  return signer.public_key();
}
