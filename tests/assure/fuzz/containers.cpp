// COSE, CMS and X.509, where an input is the file; and the text of a name.

#include "support/containers.hpp"
#include "assure/fuzz/fuzz.hpp"
#include "command/console.hpp"
#include "command/distinguished_name.hpp"
#include "support/text_forms.hpp"

namespace fuzz {
namespace {

using container_set = hbs::hss<hbs::lms_sha256_m24_h5_w4>;

const test::plain_signer container_signer{"lms_sha256_m24_h5_w4", 1, 40};

const hbs::public_key& container_key() {
  static const hbs::public_key key(hbs::family::hss, container_signer.key());
  return key;
}

template <class Content>
bool check_verdict(const hbs::container_verdict<Content>& found, view file) {
  const bool is_valid = found.answer == hbs::verdict::valid;
  const auto outline = hbs::outline_of(file);
  expect(is_valid == !found.signature.empty(), "only a valid container gives its signature");
  expect(!is_valid || found.fault == hbs::container_fault::none, "a valid container has no fault");
  expect(!is_valid || (outline && outline->signature_count != 0),
         "a valid container has an outline");
  return is_valid;
}

void read_cose(view input) {
  const blob file = test::to_blob(input);
  const blob payload = test::cose_parts().payload;
  const view key = container_key().raw();
  for (const hbs::cose_options& options : {hbs::cose_options{}, hbs::cose_options{payload}}) {
    const auto found = hbs::verify_cose<container_set, profile>(key, file, options);
    const auto alone = hbs::verify_cose_sign1<container_set, profile>(key, file, options);
    const bool is_valid = check_verdict(found, file);
    expect(check_verdict(alone, file) == (is_valid && hbs::outline_of(file)->is_cose_sign1),
           "the two verifiers agree on a COSE_Sign1");
    expect(
        test::to_blob(found.content.payload) == (is_valid && !options.detached ? payload : blob()),
        "only what was signed comes out");
  }
  if (const auto found = hbs::read_cose_key(file))
    expect(*hbs::read_cose_key(*hbs::write_cose_key(*found)) == *found, "a COSE key comes back");
}

std::vector<blob> cose_seeds() {
  using test::cose_parts;
  const cose_parts body{.protected_header = "a10300", .tag = "d862"};
  return {
      cose_parts().sign1(container_signer),
      cose_parts{.is_detached = true, .tag = ""}.sign1(container_signer),
      cose_parts{"a301382d0281030300", "a2044161616b82a16161c100f93c00"}.sign1(container_signer),
      body.start() + test::from_hex("828343a10126a040") + body.signer({}, container_signer),
      *hbs::write_cose_key(container_key()),
      test::from_hex("a3010504810220") + test::cbor_bytes(container_key().raw())};
}

void read_cms(view input) {
  const blob file = test::to_blob(input);
  static const blob content = test::cms_parts().content;
  for (const hbs::detached_content& detached :
       {hbs::detached_content(), hbs::detached_content(content)}) {
    const auto found =
        hbs::verify_cms<container_set, profile>(container_key().raw(), file, detached);
    blob given;
    found.content.read([&](view piece) { given = given + piece; });
    expect(given == (check_verdict(found, file) && !detached ? content : blob()),
           "only what was signed comes out");
    expect(given.size() == found.content.size(), "a content has its size");
  }
}

std::vector<blob> cms_seeds() {
  using test::der_element;
  std::vector<blob> all;
  for (unsigned choice = 0; choice < 8; ++choice) {
    test::cms_parts parts{.is_detached = (choice & 1U) != 0, .is_indefinite = (choice & 2U) != 0};
    if (parts.is_indefinite) {
      parts.certificates = test::indefinite(0xA0, test::sequence({}));
      parts.spelled_content = test::indefinite(
          0x24, der_element(4, view(parts.content).first(2)) +
                    der_element(0x24, der_element(4, view(parts.content).subspan(2))));
    }
    if ((choice & 4U) != 0) parts.attributes.reset();
    all.push_back(
        parts.with_signers(test::sequence(test::from_hex("0201013000300306012a300306012a0400")) +
                           parts.signer(container_signer)));
  }
  return all;
}

std::vector<blob> signed_x509_fields() {
  const blob extensions = test::x509_extension("13", "30060101ff020100") +
                          test::x509_extension("0f", "03020106") +
                          test::x509_extension("0e", "0402abcd");
  return {test::certificate_fields(container_key().raw(), extensions),
          test::request_fields(container_key().raw()), test::crl_fields()};
}

void read_x509(view input) {
  const blob file = test::to_blob(input);
  static const std::vector<blob> honest = signed_x509_fields();
  const auto found = hbs::verify_x509<container_set, profile>(container_key(), file);
  const auto is_this = [&](const blob& fields) {
    return test::sequence(fields) == test::to_blob(found.content.signed_part);
  };
  expect(check_verdict(found, file) == std::ranges::any_of(honest, is_this),
         "only what was signed comes out");

  blob room(file.size());
  const hbs::status read =
      hbs::for_each_decoded(file, room, [](view data, hbs::file_encoding /*how*/) {
        const auto outline = hbs::outline_of(data);
        if (!outline) return;
        const hbs::x509_fields& fields = outline->x509;
        static_cast<void>(hbs::facts_of(fields));
        static_cast<void>(cli::distinguished_name_text(fields.subject));
        if (const auto key = hbs::read_public_key(fields.key_info);
            key && key->scheme() != hbs::family::lms)
          expect(fields.subject_key() == *key, "the two readers of a key agree");
        if (const auto end = hbs::read_x509_time(fields.not_after))
          expect(hbs::read_x509_time(hbs::detail::der_time(*end)) == end, "a time comes back");
      });
  expect(read != hbs::status::buffer_too_small, "a file's size is room enough");
}

std::vector<blob> x509_seeds() {
  std::vector<blob> all;
  for (const blob& fields : signed_x509_fields())
    all.push_back(test::x509_file(fields, container_signer));
  all.push_back(test::text(test::to_pem("CERTIFICATE", all.front())));
  return all;
}

void read_names(view input) {
  static_cast<void>(cli::distinguished_name_text(test::to_blob(input)));
  blob der;
  try {
    der = cli::parse_distinguished_name(test::as_text(input));
  } catch (const cli::failure&) {
    return;
  }
  expect(hbs::read_x509_name(der).has_value(), "a name that is written is well formed");
  const std::string text = cli::distinguished_name_text(der);
  expect(cli::distinguished_name_text(cli::parse_distinguished_name(text)) == text,
         "a name comes back from its text");
}

std::vector<blob> name_seeds() {
  return {
      test::text(R"(CN=Zoë \"Z\"\, \C4\8D+UID=\ x\ ,C=DE,DC=a,2.999.1=#13024869,serialNumber=1)"),
      test::common_name("a")};
}

}  // namespace

target cose_target() { return {"cose", read_cose, cose_seeds}; }
target cms_target() { return {"cms", read_cms, cms_seeds}; }
target x509_target() { return {"x509", read_x509, x509_seeds}; }
target names_target() { return {"names", read_names, name_seeds}; }

}  // namespace fuzz
