// `hbs cert`. OpenSSL cannot verify what it writes, but it can read it.

#include <openssl/pem.h>
#include <openssl/x509v3.h>

#include <memory>

#include "support/containers.hpp"
#include "support/desk.hpp"
#include "support/json_lines.hpp"
#include "support/text_forms.hpp"

namespace test::cert_test {
namespace {

using parsed_certificate = std::unique_ptr<X509, decltype(&X509_free)>;
using stream = std::unique_ptr<BIO, decltype(&BIO_free)>;

parsed_certificate parse(const desk& d, const std::string& name) {
  const stream file(BIO_new_file((d.folder / name).c_str(), "r"), BIO_free);
  parsed_certificate found(PEM_read_bio_X509(file.get(), nullptr, nullptr, nullptr), X509_free);
  REQUIRE(found);
  return found;
}

/// As RFC 2253 spells it, in UTF-8.
std::string text_of(const X509_NAME* name) {
  const stream out(BIO_new(BIO_s_mem()), BIO_free);
  X509_NAME_print_ex(out.get(), name, 0, XN_FLAG_RFC2253 & ~ASN1_STRFLGS_ESC_MSB);
  std::string text(BIO_ctrl_pending(out.get()), ' ');
  BIO_read(out.get(), text.data(), static_cast<int>(text.size()));
  return text;
}

/// The value of an extension in hex, after a "!" if it is critical.
std::string extension(const parsed_certificate& certificate, int type) {
  X509_EXTENSION* const found =
      X509_get_ext(certificate.get(), X509_get_ext_by_NID(certificate.get(), type, -1));
  REQUIRE(found != nullptr);
  const ASN1_STRING* const value = X509_EXTENSION_get_data(found);
  return (X509_EXTENSION_get_critical(found) != 0 ? "!" : "") +
         to_hex(
             {ASN1_STRING_get0_data(value), static_cast<std::size_t>(ASN1_STRING_length(value))});
}

int days_of(const parsed_certificate& certificate) {
  int days = 0;
  int seconds = 0;
  ASN1_TIME_diff(&days, &seconds, X509_get0_notBefore(certificate.get()),
                 X509_get0_notAfter(certificate.get()));
  CHECK(seconds == 0);
  return days;
}

}  // namespace

TEST_CASE("a root issues for a request, in any scheme, with the key usage of RFC 9802") {
  const desk d("--params xmssmt_sha2_20_4_256");
  d.succeeds(
      "hbs keygen mid --params xmss_sha2_10_192; hbs keygen leaf --params lms_sha256_m32_h5_w4 "
      "--scheme lms");
  d.succeeds("hbs cert key --subject CN=Root --days 30000 -o root.pem", "index 0");
  d.succeeds(
      "hbs cert mid --subject CN=Mid --request -o mid.csr && hbs verify mid.pub --attached "
      "mid.csr");
  d.succeeds("hbs cert key --issue mid.csr --cert root.pem --ca -o mid.pem", "index 1");
  d.succeeds(
      "hbs cert leaf --subject CN=Leaf --request -o - | hbs cert mid --issue - --cert mid.pem "
      "--days 400 -o leaf.pem",
      "outlasts mid.pem");
  d.succeeds(
      "for name in root mid; do hbs verify root.pem --attached $name.pem || exit; done; hbs verify "
      "mid.pem --attached leaf.pem");
  d.ends(1, "hbs verify leaf.pem --attached leaf.pem", "no signature of this key's algorithm");
  d.succeeds("hbs pubkey leaf --scheme hss -o framed && hbs pubkey leaf.pem | cmp - framed");

  const parsed_certificate root = parse(d, "root.pem");
  const parsed_certificate mid = parse(d, "mid.pem");
  const parsed_certificate leaf = parse(d, "leaf.pem");
  CHECK((days_of(root) == 30000 && days_of(mid) == 365 && days_of(leaf) == 400));
  CHECK(X509_get0_notAfter(root.get())->type == V_ASN1_GENERALIZEDTIME);
  CHECK(text_of(X509_get_issuer_name(leaf.get())) == "CN=Mid");
  CHECK(extension(root, NID_key_usage) == "!03020186");
  CHECK(extension(mid, NID_basic_constraints) == "!30030101ff");
  CHECK(extension(leaf, NID_key_usage) == "!03020780");
  CHECK(extension(leaf, NID_basic_constraints) == "!3000");
  CHECK(extension(leaf, NID_authority_key_identifier).substr(8) ==
        extension(mid, NID_subject_key_identifier).substr(4));
  CHECK(ASN1_INTEGER_cmp(X509_get0_serialNumber(root.get()), X509_get0_serialNumber(mid.get())) !=
        0);

  const nlohmann::json line = json_lines(as_text(d.folder.read("mid.log"))).back();
  CHECK((line["index"] == 1 && line["format"] == "certificate" && line["subject"] == "CN=Leaf"));
  d.succeeds("hbs audit mid.pub mid.csr leaf.pem --log mid.log", "2 verified");
  d.succeeds("hbs inspect mid.csr", "certificate request");
  d.succeeds(
      "cat root.pem leaf.pem mid.pem > chain; hbs sign leaf a --format cms --cert chain && hbs "
      "verify leaf.pem a");
  d.ends(2, "hbs verify root.pem --attached chain", "one at a time");
  d.ends(1, "hbs verify mid.pem a leaf.pem", "not the signature of a file");
  d.refuses(2, "hbs verify mid.pem --attached leaf.pem -o out", "no content");
}

TEST_CASE("a subject with accents, commas and quotes comes out as it was meant") {
  const desk d;
  const std::string lengthy = "CN=x,STREET=" + std::string(300, 'y');
  for (const auto& [typed, meant] :
       {std::pair<std::string, std::string>{R"(CN=Zoë \"Z\" Müller\, 鍵,O=A\+B \<c\>\;\\,C=DE)",
                                            ""},
        {R"( cn = Lu\C4\8Di\c4\87 ,  ou=a=b#c )", "CN=Lučić,OU=a=b#c"},
        {R"(CN=\ both\ ,O=\#1,DC=example,emailAddress=a@example.org)", ""},
        {"2.5.4.03=#0c026869,1.3.6.1.4.1.1466.0=#13024869", "CN=hi,1.3.6.1.4.1.1466.0=#13024869"},
        {"2.999.1=x", "2.999.1=#0C0178"},
        {lengthy, "CN=x,street=" + std::string(300, 'y')}}) {
    d.folder.write("name", text(typed));
    d.succeeds(R"sh(hbs cert key --subject "$(cat name)" -o root.pem)sh");
    const std::string written = text_of(X509_get_subject_name(parse(d, "root.pem").get()));
    CHECK(written == (meant.empty() ? typed : meant));
    d.folder.write("name",
                   text(json_lines(d.run("hbs inspect root.pem --json").out).front()["subject"]));
    d.succeeds(R"sh(hbs cert key --subject "$(cat name)" -o again.pem)sh");
    CHECK(text_of(X509_get_subject_name(parse(d, "again.pem").get())) == written);
  }
  d.succeeds("hbs cert key --subject 'OU=longer+CN=b' -o root.pem", "for CN=b+OU=longer;");
  d.succeeds("hbs cert key -o root.pem --subject CN=" + std::string(65, 'x'),
             "longer than RFC 5280");
}

TEST_CASE("a doubtful subject or option names its cause and spends no index") {
  const desk d;
  for (const auto& [subject, cause] : {std::pair{"", "not TYPE=VALUE"},
                                       {"Root", "not TYPE=VALUE"},
                                       {"O=Acme, Inc.", R"(\, for a comma)"},
                                       {"CN=a,", "not TYPE=VALUE"},
                                       {R"(O="Acme, Inc.")", "never in quotes"},
                                       {"/CN=Root", "as OpenSSL does"},
                                       {"CN=a;O=b", R"(write \;)"},
                                       {"CN=", "is empty"},
                                       {"NAME=a", "or an OID"},
                                       {"1.40=a", "or an OID"},
                                       {"C=Germany", "two capital letters"},
                                       {"serialNumber=a_b", "only plain letters"},
                                       {"DC=é", "ASCII"},
                                       {R"(CN=\E9)", "not UTF-8"},
                                       {R"(CN=a\00b)", "control character"},
                                       {R"(CN=a\q)", "a backslash"},
                                       {R"(CN=a\)", "a backslash"},
                                       {"CN=#1", "DER of a string"},
                                       {"CN=#0500", "DER of a string"},
                                       {"C=#0c024445", "DER of a string"},
                                       {"CN=#0c01ff", "not UTF-8"},
                                       {"CN=a+CN=b", "two values of one type"}})
    d.refuses(2, std::string("hbs cert key -o out --subject '") + subject + "'", cause);
  d.refuses(2, "hbs cert key -o out --subject CN=" + std::string(4094, 'x'), "over 4096 bytes");
  for (const auto& [options, cause] : {std::pair{"", "needs --subject"},
                                       {"--subject CN=a --days 0", "--days"},
                                       {"--subject CN=a --days 3000000", "9999"},
                                       {"--subject CN=a --issue a --cert a", "excludes --subject"},
                                       {"--issue a", "needs --cert"},
                                       {"--subject CN=a --cert a", "only for --issue"},
                                       {"--subject CN=a --request --ca", "the issuer decides"}})
    d.refuses(2, std::string("hbs cert key -o out ") + options, cause);
  for (const std::string kept : {"key", "key.pub", "key.log", "key.cache"})
    d.refuses(2, "hbs cert key --subject CN=a -o " + kept, "will not overwrite");
  d.refuses(2, "hbs cert key --subject CN=a -o missing/out", "missing");
  CHECK(d.next_of("key") == 0);
  d.succeeds("hbs advance key --to 32");
  d.refuses(3, "hbs cert key --subject CN=a -o out", "exhausted");
}

TEST_CASE("a request and an issuer are checked before an index is spent") {
  const desk d;
  const plain_signer other;
  d.succeeds("hbs cert key --subject CN=Root -o root.pem; hbs pubkey key --format raw -o raw");
  const blob request = x509_file(request_fields(other.key()));
  const auto issue = [&](view asked, const std::string& more = " --cert root.pem") {
    d.folder.write("request", asked);
    return "hbs cert key -o out --issue request" + more;
  };
  d.refuses(1, issue(flipped(request, request.size() - 1)), "signature does not hold");
  d.refuses(1, issue(x509_file(request_fields(other.key()), {.seed_number = 2})),
            "signature does not hold");
  d.refuses(2, issue(request + blob(1)), "bytes after its end");
  d.refuses(2, issue(x509_file(request_fields(other.key(), sequence({})))), "subject is empty");
  d.refuses(2,
            issue(x509_file(from_hex("020100") + common_name("a") + key_info("2b6570", blob(32)))),
            "elliptic-curve");
  d.refuses(2, issue(d.folder.read("root.pem")), "but a certificate");
  d.refuses(2, issue(d.folder.read("key")), "but a private key");
  d.refuses(2, issue(request, " --cert request"), "not a certificate");
  d.refuses(2, "hbs cert key --issue request --cert root.pem -o root.pem", "an input");
  d.folder.write("request", request);
  d.refuses(2, "hbs cert key --subject CN=Root --request -o root.pem", "will not overwrite");
  d.refuses(2,
            "cp root.pem copy; hbs cert key --issue request --cert root.pem -o copy; code=$?; rm "
            "copy; exit $code",
            "will not overwrite");

  const auto issuer = [&](view key, view extensions, const std::string& end = "20560101000000Z") {
    d.folder.write("issuer", x509_file(certificate_fields(key, extensions, end)));
    return issue(request, " --cert issuer");
  };
  const blob own = d.folder.read("raw");
  const blob is_ca = x509_extension("13", "30060101ff020100");
  d.refuses(2, issuer(other.key(), is_ca), "for another key");
  d.refuses(2, issuer(own, {}), "not a CA's");
  d.refuses(2, issuer(own, is_ca + x509_extension("0f", "03020780")), "keyCertSign");
  d.refuses(2, issuer(own, is_ca) + " --ca", "path length");
  d.refuses(2, issuer(own, x509_extension("13", "0500")), "malformed");
  static_cast<void>(issuer(own, is_ca + x509_extension("0f", "03020106")));
  d.refuses(2, "hbs sign key a --format cms --cert issuer", "digitalSignature");
  CHECK(d.next_of("key") == 1);

  d.succeeds(issuer(own, is_ca + x509_extension("0e", "0402abcd"), "20200101000000Z"),
             "expired at 2020");
  CHECK(extension(parse(d, "out"), NID_authority_key_identifier) == "30048002abcd");
  const blob asks_to_be_a_ca = cms_attribute("0e", sequence(is_ca));
  for (const std::string& saved : saved_forms(
           to_pem("NEW CERTIFICATE REQUEST",
                  x509_file(request_fields(other.key(), common_name("Leaf"), asks_to_be_a_ca))))) {
    d.succeeds(issue(text(saved)), "no extension that it asks for");
    CHECK(extension(parse(d, "out"), NID_basic_constraints) == "!3000");
  }
}

}  // namespace test::cert_test
