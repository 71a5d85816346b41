#include "support/any_key.hpp"

#include <stdexcept>

#include "hbs/hbs.hpp"
#include "support/value_of.hpp"

namespace test {
namespace {

using cache_type = hbs::tree_cache<hbs::any_scheme>;

}  // namespace

hbs::parameters set_named(const std::string& name, std::optional<hbs::family> scheme) {
  return value_of(hbs::find_parameters(name, scheme));
}

hbs::verdict verify_any(const hbs::any_scheme& scheme, view public_key, view message,
                        view signature) {
  return hbs::verify(scheme, public_key, message, signature);
}

hbs::verdict verify_any(const hbs::any_scheme& scheme, view public_key, view message,
                        view signature, std::size_t piece) {
  hbs::verifier<hbs::any_scheme> check(scheme, public_key, signature);
  for (std::size_t at = 0; at < message.size(); at += piece) {
    check.update(message.subspan(at, std::min(piece, message.size() - at)));
  }
  return check.finish();
}

hbs::verdict verify_any_batch(const hbs::any_scheme& scheme, view public_key,
                              std::span<const hbs::signed_message> all,
                              std::span<hbs::verdict> answers) {
  return hbs::verify_batch(scheme, public_key, all, answers);
}

any_key::any_key(const hbs::parameters& params, view seed, const hbs::keygen_options& options)
    : storage_(cache_type::size(params)),
      stored_key_(hbs::private_key_size),
      confirm_roots_(options.confirm_roots) {
  const hbs::private_key key =
      value_of(hbs::key_from_seed(params, cache_type(storage_), seed, options));
  write_private_key(key, std::span(stored_key_).first<hbs::private_key_size>());
  public_key_ = to_blob(key.public_key().raw());
}

blob any_key::sign(std::uint64_t index, view message, bool self_check) {
  hbs::signer signer(value_of(hbs::read_private_key(stored_key_)),
                     hbs::volatile_store({index, index + 1}), cache_type(storage_));
  blob signature(signature_size(signer.params()));
  value_of(
      signer.sign(message, signature, {.self_check = self_check, .confirm_roots = confirm_roots_}));
  return signature;
}

}  // namespace test
