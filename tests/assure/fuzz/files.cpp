// DER, PEM, hex and base64; and other tools' private keys. An input is the file.

#include "assure/fuzz/fuzz.hpp"
#include "support/foreign_files.hpp"
#include "support/text_forms.hpp"

namespace fuzz {
namespace {

void read_files(view input) {
  const blob file = test::to_blob(input);
  const auto found = hbs::find_public_key(file);
  for (const hbs::family scheme : hbs::detail::all_families) {
    const auto key = hbs::read_public_key(file, scheme);
    expect(!found || static_cast<bool>(key) == (scheme == found->key.scheme()),
           "a key has one scheme");
    if (!key) continue;
    expect(key->scheme() == scheme && (!found || *key == found->key), "a scheme changes no key");
    using enum hbs::key_format;
    for (const hbs::key_format format : {raw, hex, der, pem}) {
      const auto written = write_public_key(*key, format);
      if (!written) continue;
      const auto back = hbs::read_public_key(written->view(), scheme);
      expect(back && *back == *key, "a key comes back from each form");
    }
  }
  blob room(file.size());
  const auto signature = hbs::read_signature(file, room);
  expect(static_cast<bool>(signature), "a file's size is room enough");
  expect(
      (signature->encoding == hbs::file_encoding::binary) == (signature->raw.size() == file.size()),
      "only text shrinks");
  if (const auto set = hbs::find_parameters(test::as_text(file)); set) {
    expect(*hbs::find_parameters(name_of(*set).view()) == *set, "a set comes back from its name");
  }
}

std::vector<blob> file_seeds() {
  using test::der_element;
  std::vector<blob> all{test::text("lms_sha256_m32_h5_w4,LMS_SHAKE_M24_H10/LMOTS_SHAKE_N24_W8")};
  for (const char* name : {"lms_sha256_m24_h5_w8", "xmssmt_sha2_20_4_192"}) {
    const sample made = signed_by(name, {});
    const blob info = test::to_blob(write_public_key(made.key, hbs::key_format::der)->view());
    const blob older = test::key_info("04007f000f01010e00", der_element(4, made.key.raw()));
    for (const blob& bytes :
         {test::to_blob(made.key.raw()), info, older, test::certificate(info, true, {}, 20)}) {
      all.push_back(bytes);
      for (const std::string& form : test::bare_forms(bytes)) all.push_back(test::text(form));
      for (const std::string& form : test::saved_forms(test::to_pem("PUBLIC KEY", bytes)))
        all.push_back(test::text(form));
    }
  }
  return all;
}

void import_files(view input) {
  const blob file = test::to_blob(input);
  if (const auto found = hbs::read_foreign_key(file)) {
    const hbs::foreign_key& key = found->key;
    expect(can_sign_with(key.params()) && key.end_index() <= key.params().capacity(),
           "an imported key can sign");
    expect(hbs::detail::private_format_of(view(file)) != hbs::private_format::none,
           "what can be imported is known as a private key");
  }
  const auto check = [&](const hbs::result<hbs::foreign_key>& key, const auto& written) {
    if (!key) return;
    expect(is_registered(key->params()), "an imported set is registered");
    const blob again = written(*key, hbs::detail::key_access::seed_of(*key));
    expect(hbs::detail::begins_with(file, again), "what was read spells the file");
  };
  check(hbs::foreign_key::from_cisco(file), [](const hbs::foreign_key& key, view seed) {
    blob levels;
    for (unsigned level = 0; level < key.params().levels; ++level) {
      const auto codes = hbs::detail::lms_codes_of(key.params().trees[level], 0);
      levels.push_back(static_cast<std::uint8_t>(codes.lms << 4U | codes.ots));
    }
    return test::cisco_file(key.next_index(), test::to_hex(levels), seed);
  });
  check(hbs::foreign_key::from_xmss_reference(file), [](const hbs::foreign_key& key, view seed) {
    const hbs::public_key open = key.expected().value_or(hbs::public_key(hbs::family::xmss, {}));
    return test::xmss_reference_file(open.raw(), seed, key.next_index(),
                                     hbs::detail::xmss_format(key.params()).index_size);
  });
}

std::vector<blob> importer_seeds() {
  const sample layered = signed_by("xmssmt_sha2_20_4_256", {});
  const blob seed = test::to_blob(view(layered.seed).first(48));
  const blob single = test::with_word(test::to_blob(layered.key.raw()), 0, 1);
  const blob open = test::from_hex("000000010000000500000003") + seed;
  const blob tree = test::pyhsslms_tree(seed, 4);
  const blob castle = test::castle_file(test::castle_key(seed, 2, 37, 50), open);
  return {test::cisco_file(3, "53", seed) + open,
          test::from_hex("00000001111111110000003c") + tree,
          castle,
          test::castle_file(test::big_endian(1, 4) + test::castle_tree(seed, 3)),
          test::text(test::to_pem("PRIVATE KEY", castle)),
          test::text(test::to_pem("MCUBOOT LMS PRIVATE KEY", tree) +
                     test::to_pem("PUBLIC KEY", view(open).subspan(4))),
          test::cisco_file(3, "54", seed),
          test::cisco_file(33, "635451", seed),
          test::xmss_reference_file(layered.key.raw(), layered.seed, 5, 3),
          test::xmss_reference_file(single, layered.seed, 5, 4) + blob(40)};
}

}  // namespace

target files_target() { return {"files", read_files, file_seeds}; }
target importers_target() { return {"importers", import_files, importer_seeds}; }

}  // namespace fuzz
