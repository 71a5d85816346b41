#include "engine.hpp"

#include "console.hpp"

namespace cli {

hbs::public_key create_key(const std::string& path, const hbs::parameters& params,
                           const hbs::key_options& options, const hbs::build_options& build) {
  return value_of(hbs::create_key_file(as_path(path), params, options, build));
}

hbs::host_result<hbs::public_key> rebuild_key(const std::string& path, const hbs::foreign_key& from,
                                              const hbs::key_options& options,
                                              const hbs::build_options& build) {
  return hbs::import_key_file(as_path(path), from, options, build);
}

hbs::host_result<hbs::file_signature> sign_file(hbs::file_signer<>& signer, input_file& message,
                                                const hbs::search_options& search,
                                                const hbs::sign_options& options) {
  if (search.tries > 1) message.make_repeatable();
  const auto feed = [&](hbs::message_sink sink) { return message.feed(sink); };
  auto made = signer.sign_searching(feed, search, options);
  if (message.error()) return message.error();
  // A file's time does not show every write: it is coarse, and a mapping does not set it. So the
  // signature must also hold for a second reading.
  if (made && message.is_rereadable() &&
      verify_file(signer.public_key(), message, made->bytes) != hbs::verdict::valid) {
    return message.changed();
  }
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

hbs::diagnosis diagnose_signature(const hbs::public_key& key, hbs::byte_view signature) {
  return hbs::diagnose(key, signature);
}

}  // namespace cli
