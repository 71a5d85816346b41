#include "container/faults.hpp"
#include "hbs/host/containers.hpp"
#include "support/text_forms.hpp"

namespace test::x509_test {
namespace {

const hbs::public_key& key() {
  static const hbs::public_key made(hbs::family::hss, plain_signer().key());
  return made;
}

bool is_valid(view file) { return hbs::verify_x509(key(), file).answer == hbs::verdict::valid; }

fault fault_of(view file) {
  const auto found = hbs::verify_x509(key(), file);
  CHECK(found.content.signed_part.empty());
  return refusal(found);
}

std::chrono::sys_seconds at(std::int64_t seconds) {
  return std::chrono::sys_seconds(std::chrono::seconds(seconds));
}

}  // namespace

TEST_CASE("no byte of a certificate, a request or a CRL can be changed, cut or added") {
  using enum hbs::x509_kind;
  for (const auto& [fields, kind] : {std::pair{certificate_fields(key().raw()), certificate},
                                     {request_fields(key().raw()), request},
                                     {crl_fields(), crl}}) {
    const blob file = x509_file(fields);
    const auto found =
        hbs::verify_x509<hbs::hss<hbs::lms_sha256_m32_h5_w1>, hbs::small_profile>(key(), file);
    CHECK(found.answer == hbs::verdict::valid);
    CHECK(found.content.kind == kind);
    CHECK(to_blob(found.content.signed_part) == sequence(fields));
    CHECK(to_blob(found.content.issuer) == (kind == request ? blob() : common_name("Root")));
    CHECK(to_blob(found.content.subject) == (kind == crl ? blob() : common_name("Leaf")));
    CHECK((found.content.subject_key() == key()) == (kind != crl));
    CHECK(harmless_changes(file, is_valid).empty());
    CHECK(valid_cuts(file, is_valid) == 0);
    CHECK(fault_of(file + blob(1)) == fault::trailing_bytes);
  }
}

TEST_CASE("the key inside a certificate or a request is never trusted by itself") {
  const plain_signer stranger{.seed_number = 2};
  CHECK(fault_of(x509_file(certificate_fields(stranger.key()), stranger)) == fault::none);
  CHECK(fault_of(x509_file(request_fields(stranger.key()), stranger)) ==
        fault::request_for_another_key);
  CHECK(fault_of(x509_file(request_fields(stranger.key()))) == fault::request_for_another_key);
  CHECK(is_valid(x509_file(request_fields(der_element(4, key().raw())))));
  CHECK(fault_of(x509_file(request_fields(der_element(4, key().raw()) + blob(1)))) ==
        fault::request_for_another_key);
}

TEST_CASE("X.509 must name the key's algorithm twice alike, and be DER of one of the three kinds") {
  const blob request = request_fields(key().raw());
  for (const blob& other :
       {oid("2b06010505070622"), oid("2a03"), oid(hss_oid) + from_hex("0500")}) {
    CHECK(fault_of(x509_file(request, {}, other)) == fault::other_algorithm);
    CHECK(fault_of(x509_file(crl_fields(), {}, other)) == fault::malformed);
  }
  const blob version = from_hex("a003020102");
  for (const blob& fields :
       {version + request, version + crl_fields(), to_blob(view(request).subspan(3)),
        request + from_hex("0500"), crl_fields() + from_hex("a100"),
        from_hex("020107") + sequence(oid(hss_oid)) + repeated(sequence({}), 4)})
    CHECK(fault_of(x509_file(fields)) == fault::malformed);
  const blob file = x509_file(request);
  CHECK(fault_of(indefinite(0x30, view(file).subspan(4))) == fault::malformed);
  CHECK(fault_of(blob{0x30, 0x83, 0} + view(file).subspan(2)) == fault::malformed);
  CHECK(fault_of(sequence(to_blob(view(file).subspan(4)) + from_hex("0500"))) == fault::malformed);
  CHECK(is_valid(x509_file(view(certificate_fields(key().raw())).subspan(version.size()))));
  CHECK(is_valid(x509_file(view(crl_fields()).subspan(3))));
}

TEST_CASE("a certificate's dates have two digits of the year until 2049, and four after it") {
  const blob name = common_name(std::string(300, 'x'));
  hbs::certificate_terms terms{
      {}, hbs::family::hss, name, {}, at(2524607999), at(2524608000), name, key(), false};
  const blob part = *hbs::certificate_signed_part(terms);
  const blob file =
      hbs::with_x509_signature(part, hbs::family::hss, plain_signer().sign(part).signature);
  const hbs::x509_fields found = hbs::verify_x509(key(), file).content;
  CHECK(to_blob(found.not_before) == der_element(0x17, text("491231235959Z")));
  CHECK(to_blob(found.not_after) == der_element(0x18, text("20500101000000Z")));
  CHECK(hbs::read_x509_time(found.not_before) == terms.not_before);
  CHECK(hbs::read_x509_time(found.not_after) == terms.not_after);
  CHECK(to_blob(found.subject) == name);
  CHECK(to_blob(found.serial) == from_hex("021040") + blob(15));
  CHECK(hbs::read_x509_time(der_element(0x17, text("700101000000Z"))) == at(0));
  CHECK(hbs::utc_text(hbs::max_x509_time) == "9999-12-31T23:59:59Z");
  for (const char* wrong :
       {"20500230000000Z", "20500101240000Z", "205001010000Z", "20500101000000+", ""})
    CHECK(!hbs::read_x509_time(der_element(0x18, text(wrong))));

  terms.not_after = hbs::max_x509_time + std::chrono::seconds(1);
  CHECK(hbs::certificate_signed_part(terms).error() == hbs::status::out_of_range);
  terms.issuer_scheme = hbs::family::lms;
  CHECK(hbs::certificate_signed_part(terms).error() == hbs::status::no_oid);
}

TEST_CASE("an outline says what a container is, in any spelling, and nothing else has one") {
  using enum hbs::container_format;
  const blob request = x509_file(request_fields(key().raw()));
  for (const auto& [file, format] :
       {std::pair{cms_parts().file(), cms}, {cose_parts().sign1(), cose}, {request, x509}}) {
    for (const blob& spelled : {file, text(to_hex(file)), text(to_base64(file)),
                                text(to_pem("PRIVATE KEY", blob(9)) + to_pem("THING", file))}) {
      blob room(spelled.size());
      std::vector<blob> found;
      CHECK(hbs::for_each_decoded(spelled, room, [&](view data, hbs::file_encoding /*how*/) {
              found.push_back(to_blob(data));
            }) == hbs::status::ok);
      CHECK(found == std::vector<blob>{file});
    }
    const auto outline = hbs::outline_of(file);
    CHECK((outline->format == format && outline->signature_count == 1));
    CHECK(outline->signatures[0].size() == plain_signer().sign({}).signature.size());
    blob message;
    CHECK(hbs::read_signed_bytes(file, outline->signatures[0],
                                 [&](view piece) { message = message + piece; }));
    CHECK(plain::verify_hss(key().raw(), message, outline->signatures[0]));
    CHECK(outline->content_size ==
          (format == x509 ? std::nullopt : std::optional<std::size_t>(11)));
    CHECK(hbs::outline_of(file + blob(1)).error() == fault::trailing_bytes);
  }
  CHECK(!hbs::container_format_of(key_info(hss_oid, key().raw())));
  CHECK(!hbs::outline_of(plain_signer().sign({}).signature));
}

}  // namespace test::x509_test
