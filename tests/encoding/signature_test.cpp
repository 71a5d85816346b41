#include <algorithm>

#include "hbs/verify.hpp"
#include "support/any_key.hpp"
#include "support/catch.hpp"
#include "support/plain.hpp"
#include "support/text_forms.hpp"

namespace test::signature_test {
namespace {

using hbs::family;
using hbs::near_miss;

plain::signed_message signed_by(const std::string& aliases, std::uint64_t index = 3) {
  const blob seed = seeded().bytes(seed_size(set_named(aliases)));
  return plain::sign(aliases, seed, index, text("hello"), plain::paths::invented);
}

blob read(view file) {
  blob room(file.size());
  const auto found = hbs::read_signature(file, room);
  REQUIRE(found);
  return to_blob(found->raw);
}

std::vector<hbs::signature_form> readings_of(view signature) {
  std::vector<hbs::signature_form> all;
  hbs::for_each_form(signature, [&](const auto& reading) { all.push_back(reading); });
  return all;
}

near_miss cause(family scheme, view key, view signature) {
  return hbs::diagnose<hbs::small_profile>({scheme, key}, signature).cause;
}

}  // namespace

TEST_CASE("text as people save it gives the same signature") {
  for (const std::string aliases :
       {"lms_sha256_m24_h5_w8", "lms_shake_m32_h5_w8", "xmss_sha2_10_192"}) {
    const blob raw = signed_by(aliases).signature;
    std::vector<std::string> texts = bare_forms(raw);
    texts.push_back("Here it is:\n" + to_pem("SIGNATURE", raw) + "Regards");
    for (const std::string& clean : texts) {
      for (const std::string& file : saved_forms(clean)) {
        INFO(file.substr(0, 200));
        CHECK(read(text(file)) == raw);
      }
    }
    CHECK(read(raw) == raw);
    CHECK(hbs::read_signature(text(to_hex(raw)), {}).error() == hbs::status::buffer_too_small);
  }
  CHECK(hbs::read_signature(blob(hbs::max_file_size + 1), {}).error() ==
        hbs::status::file_too_large);
}

TEST_CASE("a signature may stand in a PEM block of any label") {
  const blob raw = signed_by("lms_sha256_m24_h5_w8").signature;
  for (const char* label : {"HSS-LMS SIGNATURE", "XMSS^MT SIGNATURE", "firmware_v1.2 (sig)"}) {
    const std::string file =
        "It starts with -----BEGIN and ends with -----END.\n" + to_pem(label, raw);
    CHECK(read(text(file)) == raw);
  }
}

TEST_CASE("a signature may be a string of JSON") {
  const blob raw = signed_by("xmss_sha2_10_256").signature;
  const auto escaped = [](const std::string& plain) {
    const std::string lines = replaced(plain, '\n', "\\n");
    return replaced(replaced(replaced(lines, '+', "\\u002B"), '=', "\\u003d"), '/', "\\u002f");
  };
  for (const std::string& file :
       {'"' + to_base64(raw) + "\"\n", "'" + to_base64(raw) + "'",
        '"' + escaped(to_base64(raw)) + '"', '"' + escaped(wrapped(to_hex(raw), 60)) + '"',
        R"({"signature": ")" + escaped(to_pem("SIGNATURE", raw)) + "\"}"}) {
    INFO(file.substr(0, 200));
    CHECK(read(text(file)) == raw);
  }
  for (const std::string& file : {'"' + to_base64(raw), '"' + to_hex(raw).substr(1) + "0f\"x"})
    CHECK(read(text(file)) == text(file));
}

TEST_CASE("a raw signature that starts like a byte-order mark is left alone") {
  for (const std::uint64_t index : {0xFFFE000000U, 0xFEFF000000U, 0xEFBBBF0000U}) {
    const blob raw = signed_by("xmssmt_sha2_40_8_192", index).signature;
    CHECK(read(raw) == raw);
  }
}

TEST_CASE("text that is not wholly hex or base64 is never taken in part") {
  const blob raw = signed_by("lms_sha256_m32_h5_w8").signature;
  const std::string pem = to_pem("SIGNATURE", raw);
  std::string gap = to_dump(raw, true);
  gap.erase(gap.find("00000010:"), gap.find("00000020:") - gap.find("00000010:"));
  for (const std::string& file : {to_hex(raw) + "0", to_hex(raw) + "!", to_base64(raw) + "A",
                                  to_base64(raw) + "=AAAA", std::string("AB=="), pem + pem, gap}) {
    INFO(file.substr(0, 100));
    CHECK(read(text(file)) == text(file));
  }
}

TEST_CASE("a signature of each set reads as that set and at its index") {
  hbs::for_each_registered([&](const hbs::parameters& set) {
    INFO(name_of(set).view());
    const std::uint64_t index = set.capacity() - 2;
    blob signature(signature_size(set));
    if (set.scheme == family::lms) {
      const auto codes = hbs::detail::lms_codes_of(set.trees[0], 0);
      signature = with_word(with_word(signature, 0, set.leaf_at(0, index)), 4, codes.ots);
      signature = with_word(
          signature, signature.size() - set.trees[0].n * std::size_t{set.trees[0].height} - 4,
          codes.lms);
    } else {
      std::ranges::copy(big_endian(index, hbs::detail::xmss_format(set).index_size),
                        signature.begin());
    }
    const auto all = readings_of(signature);
    const auto own = std::ranges::find(all, set, &hbs::signature_form::params);
    REQUIRE(own != all.end());
    CHECK(own->leaves[set.levels - 1U] == set.trees[0].leaves() - 2);
    for (const hbs::signature_form& other : all) CHECK(other.params.scheme == set.scheme);
    signature.pop_back();
    for (const auto& shorter : readings_of(signature)) CHECK(shorter.params != set);
  });
  const std::string levels = "lms_sha256_m32_h10_w8,lms_sha256_m24_h5_w2";
  const auto all = readings_of(signed_by(levels, 32 * 700 + 9).signature);
  REQUIRE(all.size() == 1);
  CHECK(all[0].params == set_named(levels));
  CHECK((all[0].leaves[0] == 700 && all[0].leaves[1] == 9));
}

TEST_CASE("a near miss is named") {
  const auto [key, signature] = signed_by("lms_sha256_m32_h5_w8");
  CHECK(cause(family::hss, key, signature) == near_miss::none);
  CHECK(cause(family::hss, key, view(signature).first(900)) == near_miss::none);
  CHECK(cause(family::hss, key, view(signature).subspan(4)) == near_miss::lacks_hss_framing);
  CHECK(cause(family::lms, view(key).subspan(4), signature) == near_miss::has_hss_framing);
  CHECK(cause(family::hss, key, signature + text("hello")) == near_miss::message_appended);
  CHECK(cause(family::hss, key, signature + text("\n")) == near_miss::bytes_appended);
  CHECK(cause(family::hss, key, key) == near_miss::is_a_key);
  CHECK(cause(family::hss, key, text("0000 00zz!")) == near_miss::damaged_text);
  for (const char* other :
       {"lms_sha256_m32_h5_w4", "lms_sha256_m32_h5_w8,lms_sha256_m32_h5_w8", "xmss_sha2_10_256"}) {
    CHECK(cause(family::hss, key, signed_by(other).signature) == near_miss::other_set);
  }
  const auto single = signed_by("xmss_sha2_10_256");
  const auto layered = signed_by("xmssmt_sha2_20_2_256");
  CHECK(cause(family::xmss, single.public_key, layered.signature) == near_miss::other_xmss_family);
  CHECK(cause(family::xmssmt, layered.public_key, single.signature) ==
        near_miss::other_xmss_family);
  CHECK(cause(family::xmss, single.public_key, single.signature + text("hello")) ==
        near_miss::message_appended);
  CHECK(cause(family::xmss, single.public_key, signed_by("xmss_sha2_16_256").signature) ==
        near_miss::other_set);
}

}  // namespace test::signature_test
