// One program holds every target, since they share most of their code. HBS_FUZZ_TARGET picks one,
// and with HBS_FUZZ_SEEDS it first writes its seed corpus into that folder.

#include <fstream>

#include "assure/fuzz/fuzz.hpp"

namespace fuzz {
namespace {

std::string setting(const char* name) {
  const char* const value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): never changed
  return value != nullptr ? value : "";
}

const target& chosen() {
  static const std::array all{lms_target(),   xmss_target(),  files_target(),  importers_target(),
                              state_target(), cache_target(), guards_target(), cose_target(),
                              cms_target(),   x509_target(),  names_target()};
  static const auto* const found = std::ranges::find(
      all, setting("HBS_FUZZ_TARGET"), [](const target& it) { return std::string(it.name); });
  expect(found != all.end(), "HBS_FUZZ_TARGET names a target");
  return *found;
}

}  // namespace

sample signed_by(const std::string& name, view message, std::optional<hbs::family> scheme) {
  using cache = hbs::tree_cache<hbs::any_scheme>;
  const hbs::parameters set = *hbs::find_parameters(name, scheme);
  const blob seed = test::seeded().bytes(seed_size(set));
  blob storage(cache::size(set));
  auto key = hbs::key_from_seed<profile>(set, cache(storage), seed, {.confirm_roots = false});
  hbs::bytes<hbs::private_key_size> stored;
  write_private_key(*key, stored);
  hbs::signer<hbs::any_scheme, hbs::volatile_store, hbs::cached<>, profile> signer(
      std::move(*key), hbs::volatile_store({5, 6}), cache(storage));
  blob signature(signature_size(set));
  expect(static_cast<bool>(signer.sign(message, signature, {.confirm_roots = false})),
         "a seed signs");
  return {signer.public_key(), seed, test::to_blob(stored), signature};
}

}  // namespace fuzz

extern "C" int LLVMFuzzerInitialize(int* /*count*/, char*** /*arguments*/) {
  const std::string folder = fuzz::setting("HBS_FUZZ_SEEDS");
  if (folder.empty()) return 0;
  unsigned number = 0;
  for (const test::blob& seed : fuzz::chosen().seeds()) {
    std::ofstream(folder + "/seed-" + std::to_string(++number), std::ios::binary)
        .write(reinterpret_cast<const char*>(seed.data()), std::ssize(seed));
  }
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  fuzz::chosen().run({data, size});
  return 0;
}
