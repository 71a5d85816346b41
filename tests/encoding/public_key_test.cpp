#include <openssl/evp.h>

#include "hbs/verify.hpp"
#include "support/catch.hpp"
#include "support/data.hpp"

namespace test::public_key_test {
namespace {

using hbs::family;
using hbs::key_format;
using hbs::status;

hbs::public_key key_of(family scheme, const std::string& codes, std::size_t rest) {
  return {scheme, from_hex(codes) + seeded().bytes(rest)};
}

hbs::public_key hss_key() { return key_of(family::hss, "000000020000000600000003", 48); }

std::string written(const hbs::public_key& key, key_format format) {
  const auto encoded = write_public_key(key, format);
  REQUIRE(encoded);
  return {encoded->view().begin(), encoded->view().end()};
}

std::string replaced(const std::string& in, char from, const std::string& to) {
  std::string out;
  for (const char c : in) out += c == from ? to : std::string(1, c);
  return out;
}

std::string utf16(const std::string& in, bool little) {
  std::string out = little ? "\xFF\xFE" : "\xFE\xFF";
  for (const char c : in) out += little ? std::string{c, '\0'} : std::string{'\0', c};
  return out;
}

status problem_in(const std::string& file) { return hbs::read_public_key(text(file)).error(); }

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
    const blob der = text(written(key, key_format::der));
    blob base64(2 * der.size());
    base64.resize(static_cast<std::size_t>(
        EVP_EncodeBlock(base64.data(), der.data(), static_cast<int>(der.size()))));
    CHECK(text(replaced(written(key, key_format::pem), '\n', "")) ==
          text("-----BEGIN PUBLIC KEY-----") + base64 + text("-----END PUBLIC KEY-----"));
  }
}

TEST_CASE("text as people save it gives the same key") {
  const std::string pem = written(hss_key(), key_format::pem);
  const std::string hex = written(hss_key(), key_format::hex);
  std::string colons;
  std::string c_style;
  for (std::size_t i = 0; i + 2 < hex.size(); i += 2) {
    colons += hex.substr(i, 2) + ":";
    c_style += "0x" + hex.substr(i, 2) + ", ";
  }
  for (const std::string& file :
       {replaced(pem, '\n', "\r\n"), "\xEF\xBB\xBF" + pem, utf16(pem, true), utf16(hex, false),
        replaced(pem, '\n', "\n\n  \xC2\xA0"), "0 days left\n" + pem + "Regards",
        pem.substr(0, pem.size() - 1), replaced(hex, 'a', "A"), colons, c_style, "0X" + hex}) {
    const auto key = hbs::read_public_key(text(file));
    REQUIRE(key.error() == status::ok);
    CHECK(*key == hss_key());
  }
}

TEST_CASE("a key that cannot be read says why") {
  const std::string pem = written(hss_key(), key_format::pem);
  const std::string raw = written(hss_key(), key_format::raw);
  std::string other_oid = written(hss_key(), key_format::der);
  other_oid[10] ^= 1;
  CHECK(problem_in("") == status::malformed_key);
  CHECK(problem_in("hello") == status::malformed_key);
  CHECK(problem_in(pem.substr(0, 60)) == status::malformed_key);
  CHECK(problem_in(written(hss_key(), key_format::der) + "x") == status::malformed_key);
  CHECK(problem_in(pem + pem) == status::several_keys);
  CHECK(problem_in(other_oid) == status::unknown_algorithm);
  CHECK(problem_in(raw + "x") == status::wrong_key_length);
  CHECK(problem_in(raw.substr(0, 59)) == status::wrong_key_length);
  CHECK(problem_in(written(key_of(family::xmss, "00000099", 64), key_format::raw)) ==
        status::unknown_type_code);
  CHECK(problem_in(written(key_of(family::xmss, "00000001", 64), key_format::raw)) ==
        status::ambiguous_scheme);
  CHECK(hbs::read_public_key(text(pem), family::xmss).error() == status::wrong_scheme);
  CHECK(hbs::read_public_key(text(raw), family::lms).error() == status::wrong_scheme);
}

TEST_CASE("bare LMS is told from its content and has no PEM form") {
  const hbs::public_key bare = key_of(family::lms, "0000000500000004", 48);
  CHECK(*hbs::read_public_key(bare.raw()) == bare);
  CHECK(write_public_key(bare, key_format::pem).error() == status::no_oid);
}

}  // namespace test::public_key_test
