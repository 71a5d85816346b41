#include "engine.hpp"

#include "console.hpp"

namespace cli {

hbs::public_key create_key(const std::string& path, const hbs::parameters& params,
                           const hbs::build_options& build) {
  return value_of(hbs::create_key_file(path, params, build));
}

hbs::host_result<hbs::file_signature> sign_file(hbs::file_signer<>& signer, input_file& message,
                                                const hbs::sign_options& options) {
  auto made =
      signer.sign_pieces([&](hbs::message_sink sink) { return message.feed(sink); }, options);
  if (message.error()) return message.error();
  return made;
}

hbs::verdict verify_file(const hbs::public_key& key, input_file& message,
                         hbs::byte_view signature) {
  hbs::verifier<hbs::any_scheme> check(key.scheme(), key.raw(), signature);
  if (!message.feed([&](hbs::byte_view piece) { check.update(piece); })) {
    throw failure(message.error());
  }
  return check.finish();
}

}  // namespace cli
