#include <openssl/evp.h>
#include <openssl/rsa.h>
#include <openssl/x509.h>

#include <memory>

#include "hbs/verify.hpp"
#include "support/catch.hpp"
#include "support/foreign_files.hpp"
#include "support/named_key.hpp"
#include "support/plain.hpp"
#include "support/text_forms.hpp"

namespace test::public_key_test {
namespace {

using hbs::family;
using hbs::key_format;
using hbs::status;

hbs::public_key key_of(family scheme, const std::string& codes, std::size_t rest) {
  return {scheme, from_hex(codes) + seeded().bytes(rest)};
}

hbs::public_key hss_key() { return key_of(family::hss, "000000020000000600000003", 48); }
hbs::public_key xmss_key() { return key_of(family::xmss, "00000001", 64); }

std::string written(const hbs::public_key& key, key_format format) {
  const auto encoded = write_public_key(key, format);
  REQUIRE(encoded);
  return as_text(encoded->view());
}

blob der_of(const hbs::public_key& key) { return text(written(key, key_format::der)); }

status problem_in(const std::string& file) { return hbs::read_public_key(text(file)).error(); }
status problem_in(view file) { return hbs::read_public_key(file).error(); }

hbs::found_key found_in(view file) {
  const auto found = hbs::find_public_key(file);
  REQUIRE(found.error() == status::ok);
  return *found;
}

template <class Write>
blob from_openssl(const Write& write, EVP_PKEY* key) {
  blob out(static_cast<std::size_t>(write(key, nullptr)));
  std::uint8_t* end = out.data();
  write(key, &end);
  return out;
}

}  // namespace

TEST_CASE("a public key comes back from each of its forms") {
  for (const auto& key :
       {hss_key(), key_of(family::xmss, "0000000d", 48), key_of(family::xmss, "00000004", 128),
        key_of(family::xmssmt, "00000001", 64), key_of(family::xmssmt, "00000020", 128)}) {
    for (const key_format format :
         {key_format::raw, key_format::hex, key_format::der, key_format::pem}) {
      const auto back = hbs::read_public_key(text(written(key, format)), key.scheme());
      REQUIRE(back.error() == status::ok);
      CHECK(*back == key);
    }
    CHECK(written(key, key_format::pem) == to_pem("PUBLIC KEY", der_of(key)));
    CHECK(to_blob(hbs::fingerprint(key)) == plain::hash("SHA256", 32, key.raw()));
  }
}

TEST_CASE("text as people save it gives the same key") {
  const std::string pem = written(hss_key(), key_format::pem);
  std::vector<std::string> texts{
      pem,
      "0 days left\n" + pem + "Regards",
      "Copy from the -----BEGIN line on:\n" + pem,
      "-----BEGIN PGP SIGNED MESSAGE-----\n- " + pem.substr(0, pem.find("-----END")) +
          "- -----END PUBLIC KEY-----\n",
      to_pem("TRUSTED CERTIFICATE", certificate(der_of(hss_key())) + from_hex("3006300406022a03")),
      "# release key\n" + to_hex(hss_key().raw()),
      "public_key = \"" + to_hex(hss_key().raw(), "\\x") + "\";",
      replaced(pem, '\n', "\n> "),
      replaced(pem, '\n', " "),
      R"({"key": ")" + replaced(pem, '\n', "\\n") + "\"}",
      to_pem("CERTIFICATE", certificate(der_of(hss_key()))),
      "{0x0, 0x0, 0x0, 0x2, " + to_hex(hss_key().raw().subspan(4), "0x", ",") + "}"};
  for (const blob& bytes : {to_blob(hss_key().raw()), der_of(hss_key())}) {
    for (const std::string& form : bare_forms(bytes)) texts.push_back(form);
  }
  for (const std::string& clean : texts) {
    for (const std::string& file : saved_forms(clean)) {
      INFO(file.substr(0, 400));
      CHECK(found_in(text(file)).key == hss_key());
    }
  }
}

TEST_CASE("older OIDs and wrappings give the raw key and are known as such") {
  const std::string hss_oid = "2a864886f70d0109100311";
  const hbs::public_key bare = key_of(family::lms, "0000000c00000007", 40);
  const hbs::public_key layered = key_of(family::xmssmt, "00000009", 128);
  for (const auto& [key, file] :
       {std::pair{hss_key(), key_info(hss_oid, der_element(4, hss_key().raw()))},
        {bare, key_info(hss_oid, bare.raw())},
        {xmss_key(), key_info("04007f000f01010d00", xmss_key().raw())},
        {layered, key_info("04007f000f01010e00", der_element(4, layered.raw()))}}) {
    CHECK(found_in(file).key == key);
    CHECK(found_in(file).outdated);
    CHECK(found_in(certificate(file)).key == key);
  }
  CHECK(!found_in(der_of(hss_key())).outdated);
  CHECK(hbs::read_public_key(key_info(hss_oid, bare.raw()), family::hss).error() ==
        status::wrong_framing);
  CHECK(problem_in(key_info(hss_oid, der_element(4, hss_key().raw()) + blob{0})) ==
        status::malformed_der);
  CHECK(problem_in(key_info(hss_oid, hss_key().raw(), from_hex("0500"))) == status::malformed_der);
  CHECK(problem_in(key_info(hss_oid, xmss_key().raw())) == status::unknown_type_code);
}

TEST_CASE("a certificate gives its subject's key and no other") {
  const blob other = der_of(xmss_key()) + text(written(xmss_key(), key_format::pem));
  for (const bool has_version : {true, false}) {
    const blob file = certificate(der_of(hss_key()), has_version, other);
    CHECK(found_in(file).key == hss_key());
    CHECK(found_in(file).container == hbs::key_container::certificate);
    CHECK(problem_in(view(file).first(file.size() - 1)) == status::malformed_der);
  }
  const std::string both =
      written(hss_key(), key_format::pem) + to_pem("CERTIFICATE", certificate(der_of(hss_key())));
  CHECK(found_in(text(both + to_pem("X509 CRL", other))).container ==
        hbs::key_container::certificate);
}

TEST_CASE("a key that cannot be read says why") {
  const std::string pem = written(hss_key(), key_format::pem);
  const std::string raw = written(hss_key(), key_format::raw);
  const std::string hex = written(hss_key(), key_format::hex);
  CHECK(problem_in(std::string()) == status::malformed_key);
  CHECK(problem_in(std::string("hello you")) == status::malformed_key);
  CHECK(problem_in(seeded().bytes(500)) == status::malformed_key);
  CHECK(problem_in(hex.substr(1)) == status::malformed_key);
  CHECK(problem_in(pem.substr(0, 60)) == status::malformed_pem);
  CHECK(problem_in(pem.substr(28)) == status::malformed_pem);
  CHECK(problem_in(replaced(pem, 'w', "?")) == status::malformed_pem);
  CHECK(problem_in(der_of(hss_key()) + text("x")) == status::malformed_der);
  CHECK(problem_in(flipped(der_of(hss_key()), 10)) == status::unknown_algorithm);
  CHECK(problem_in(raw + "x") == status::wrong_key_length);
  CHECK(problem_in(raw.substr(0, 59)) == status::wrong_key_length);
  CHECK(problem_in(key_of(family::xmss, "00000099", 64).raw()) == status::unknown_type_code);
  CHECK(problem_in(xmss_key().raw()) == status::ambiguous_scheme);
  CHECK(hbs::read_public_key(text(pem), family::xmss).error() == status::wrong_scheme);
  CHECK(hbs::read_public_key(text(raw), family::lms).error() == status::wrong_framing);
  CHECK(problem_in(to_pem("CERTIFICATE REQUEST", der_of(hss_key()))) ==
        status::unsupported_container);
  CHECK(problem_in(der_element(0x30, der_element(6, from_hex("2a03")))) ==
        status::unsupported_container);
}

TEST_CASE("several keys in one file are refused in every form") {
  for (const key_format format :
       {key_format::raw, key_format::hex, key_format::der, key_format::pem}) {
    CHECK(problem_in(written(hss_key(), format) + written(xmss_key(), format)) ==
          status::several_keys);
  }
  const std::string pem = written(hss_key(), key_format::pem);
  CHECK(problem_in(pem + to_pem("CERTIFICATE", certificate(der_of(xmss_key())))) ==
        status::several_keys);
  const std::string array = "key[] = {" + to_hex(hss_key().raw(), "0x", ",") + "};\n";
  CHECK(problem_in(array + array) == status::several_keys);
  const std::string other = written(xmss_key(), key_format::pem);
  CHECK(problem_in("From the -----BEGIN line on:\n" + other + pem) == status::several_keys);
  CHECK(problem_in("-----BEGIN NOTE-----\n" + other + pem) == status::several_keys);
  CHECK(problem_in(other.substr(1) + pem) == status::malformed_pem);
  CHECK(problem_in(pem + other.substr(1)) == status::malformed_pem);
  CHECK(problem_in(other.substr(0, 60) + pem) == status::malformed_pem);
  CHECK(problem_in(pem + pem.substr(0, 60)) == status::malformed_pem);
  CHECK(found_in(text(pem + pem)).key == hss_key());
}

TEST_CASE("keys of other algorithms and private keys are named") {
  using owned = std::unique_ptr<EVP_PKEY, void (*)(EVP_PKEY*)>;
  const owned rsa(EVP_PKEY_Q_keygen(nullptr, nullptr, "RSA", std::size_t{1024}), EVP_PKEY_free);
  const owned p256(EVP_PKEY_Q_keygen(nullptr, nullptr, "EC", "P-256"), EVP_PKEY_free);
  const owned edwards(EVP_PKEY_Q_keygen(nullptr, nullptr, "ED25519"), EVP_PKEY_free);
  for (const owned* key : {&rsa, &p256, &edwards}) {
    const status expected = key == &rsa ? status::rsa_key : status::elliptic_key;
    const blob open = from_openssl(i2d_PUBKEY, key->get());
    const blob hidden = from_openssl(i2d_PrivateKey, key->get());
    CHECK(problem_in(open) == expected);
    CHECK(problem_in(to_pem("CERTIFICATE", certificate(open))) == expected);
    CHECK(problem_in(hidden) == status::private_key_given);
    CHECK(problem_in(to_pem("PRIVATE KEY", hidden)) == status::private_key_given);
  }
  CHECK(problem_in(to_pem("RSA PUBLIC KEY", from_openssl(i2d_PublicKey, rsa.get()))) ==
        status::rsa_key);
  CHECK(problem_in(std::string("ssh-rsa AAAAB3NzaC1yc2E= build")) == status::rsa_key);
  const blob pair = xmss_reference_file(xmss_key().raw(), seeded().bytes(96), 3, 3);
  for (const blob& file : {pair, text(to_hex(pair)), to_blob(view(pair).subspan(68)),
                           cisco_file(3, "54", seeded().bytes(48))}) {
    CHECK(problem_in(file) == status::private_key_given);
  }
  CHECK(problem_in(to_blob(hbs::detail::key_magic) + blob(400)) == status::private_key_given);
}

TEST_CASE("huge files and deep nests are refused") {
  blob nest;
  for (std::size_t depth = 500000; depth > 0; --depth) {
    const blob header = from_hex("3083") + big_endian(5 * (depth - 1) + 0x10000, 3);
    nest.insert(nest.end(), header.begin(), header.end());
  }
  nest.resize(nest.size() + 0x10000);
  CHECK(problem_in(nest) == status::malformed_der);
  CHECK(problem_in(from_hex("308030803080000000000000")) == status::malformed_der);
  CHECK(problem_in(blob(hbs::max_file_size + 1)) == status::file_too_large);
  const std::string pem = written(hss_key(), key_format::pem);
  CHECK(found_in(text(std::string(hbs::max_file_size - pem.size(), '-') + pem)).key == hss_key());
}

TEST_CASE("bare LMS is told from its content and has no PEM form") {
  const hbs::public_key bare = key_of(family::lms, "0000000500000004", 48);
  CHECK(*hbs::read_public_key(bare.raw()) == bare);
  CHECK(write_public_key(bare, key_format::pem).error() == status::no_oid);
}

TEST_CASE("a public_key verifies under its own family and no other") {
  using scheme = hbs::xmssmt_sha2_20_4_256;
  named_key<scheme> key;
  const hbs::byte_view message = hbs::bytes_of("release");
  CHECK(to_blob(message) == text("release"));
  const blob signature = sign_with(key.open(), message).signature;
  const hbs::public_key own(hbs::family::xmssmt, key.public_key);
  const hbs::public_key other(hbs::family::xmss, key.public_key);
  CHECK(hbs::verify<scheme>(own, message, signature) == hbs::verdict::valid);
  CHECK(hbs::verify<scheme>(own, {}, signature) == hbs::verdict::invalid);
  CHECK(hbs::verify<scheme>(other, message, signature) == hbs::verdict::wrong_key_type);
}

}  // namespace test::public_key_test
