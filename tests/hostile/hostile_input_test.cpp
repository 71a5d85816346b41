// Built with AddressSanitizer and UBSan. Every input is in a buffer of its exact size.

#include "hbs/encoding/read_key.hpp"
#include "hbs/encoding/write_key.hpp"
#include "hbs/key/key_record.hpp"
#include "hostile/entry_points.hpp"
#include "support/catch.hpp"
#include "support/plain.hpp"

namespace test::hostile_input_test {
namespace {

using hbs::verdict;

struct sample : hostile_target, plain::signed_message {
  explicit sample(const hostile_target& target)
      : hostile_target(target), plain::signed_message(make(target)) {}

  static plain::signed_message make(const hostile_target& t) {
    const blob seed = seeded().bytes(t.seed_size);
    return t.bare
               ? plain::sign_lms(plain::lms_named(t.aliases), seed, 3, {}, plain::paths::invented)
               : plain::sign(t.aliases, seed, 3, {}, plain::paths::invented);
  }

  void gives(verdict expected, view key, view sig) const {
    INFO(aliases << ": a key of " << key.size() << " bytes and a signature of " << sig.size());
    for (const verdict answer : verdicts(to_blob(key), {}, to_blob(sig)))
      REQUIRE(answer == expected);
  }

  void rejects(view key, view sig) const {
    INFO(aliases << ": a key of " << key.size() << " bytes and a signature of " << sig.size());
    for (const verdict answer : verdicts(to_blob(key), {}, to_blob(sig)))
      REQUIRE(answer != verdict::valid);
  }

  [[nodiscard]] bool is_xmss() const { return aliases.starts_with("xmss"); }
  [[nodiscard]] std::size_t frame() const { return is_xmss() || bare ? 0 : 4; }
};

std::vector<sample> samples() {
  std::vector<sample> all;
  for (const hostile_target& target : hostile_targets()) {
    all.emplace_back(target);
    all.back().gives(verdict::valid, all.back().public_key, all.back().signature);
  }
  return all;
}

}  // namespace

TEST_CASE("a key or signature of any shorter length is refused") {
  for (const sample& s : samples()) {
    for (std::size_t size = 0; size < s.public_key.size(); ++size) {
      s.gives(verdict::wrong_key_length, view(s.public_key).first(size), s.signature);
    }
    // Each whole upper level is verified on the way, so the eight-level signature is sampled.
    for (std::size_t size = 0; size < s.signature.size();
         size += s.signature.size() > 60000 && size > 8000 ? 997U : 1U) {
      s.gives(verdict::wrong_signature_length, s.public_key, view(s.signature).first(size));
    }
  }
}

TEST_CASE("trailing bytes are refused") {
  for (const sample& s : samples()) {
    for (const std::size_t extra : {1U, 1000U}) {
      s.gives(verdict::wrong_key_length, s.public_key + blob(extra), s.signature);
      s.gives(verdict::wrong_signature_length, s.public_key, s.signature + blob(extra));
    }
  }
}

TEST_CASE("every other type code is refused and so are high bytes") {
  for (const sample& s : samples()) {
    for (std::size_t at = s.frame(); at < s.frame() + (s.is_xmss() ? 4 : 8); at += 4) {
      const auto own = static_cast<std::uint32_t>(number_at(s.public_key, at));
      for (std::uint32_t code = 0; code < 0x40; ++code) {
        if (code != own) s.rejects(with_word(s.public_key, at, code), s.signature);
      }
      for (const std::uint32_t high : {0x100U, 0x10000U, 0x1000000U, 0x80000000U}) {
        s.gives(verdict::wrong_key_type, with_word(s.public_key, at, own | high), s.signature);
      }
    }
    if (s.is_xmss()) continue;
    const plain::lms_set top = plain::lms_named(plain::split(s.aliases, ',').front());
    const std::size_t lms_type =
        s.frame() + 8 + top.n * (1 + plain::digits(blob(top.n), top.w).size());
    for (const std::size_t at : {s.frame() + 4, lms_type}) {
      for (const std::uint32_t change : {1U, 2U, 0x100U, 0x10000U, 0x80000000U}) {
        const auto own = static_cast<std::uint32_t>(number_at(s.signature, at));
        s.gives(verdict::wrong_signature_type, s.public_key,
                with_word(s.signature, at, own ^ change));
      }
    }
  }
}

TEST_CASE("level counts and leaf numbers cannot overflow") {
  const std::vector<sample> all = samples();
  CHECK(all[3].signature.size() == 69868);
  for (const sample& s : all) {
    for (const std::uint32_t count : {0U, 9U, 0x101U, 0xFFFFFFFFU}) {
      if (s.frame() == 0) break;
      s.gives(verdict::wrong_level_count, with_word(s.public_key, 0, count),
              with_word(s.signature, 0, count - 1));
      s.gives(verdict::wrong_level_count, s.public_key, with_word(s.signature, 0, count - 1));
    }
    // XMSS^MT's 20-bit index has three bytes.
    const unsigned xmss_height = s.aliases.starts_with("xmssmt") ? 28 : 10;
    const unsigned height =
        s.is_xmss() ? xmss_height : plain::lms_named(plain::split(s.aliases, ',').front()).h;
    for (const std::uint32_t q : {1U << height, 1U << 31U, 0xFFFFFFFFU}) {
      s.gives(verdict::index_out_of_range, s.public_key, with_word(s.signature, s.frame(), q));
    }
  }
}

TEST_CASE("a key file of any shorter length is refused") {
  const hbs::public_key key(hbs::family::hss, samples()[1].public_key);
  for (const auto format :
       {hbs::key_format::raw, hbs::key_format::hex, hbs::key_format::der, hbs::key_format::pem}) {
    const blob file = to_blob(write_public_key(key, format)->view());
    // Of PEM's last line, "-----END" is enough.
    const std::size_t spare =
        format == hbs::key_format::pem ? 17 : std::size_t{format == hbs::key_format::hex};
    for (std::size_t size = 0; size <= file.size(); ++size) {
      CHECK(static_cast<bool>(hbs::read_public_key(to_blob(view(file).first(size)))) ==
            (size + spare >= file.size()));
    }
  }
  for (std::size_t size = 0; size <= hbs::private_key_size; ++size) {
    blob stored = to_blob(hbs::detail::key_magic) + big_endian(1, 4);
    stored.resize(size);
    CHECK(!hbs::read_private_key(to_blob(stored)));
  }
}

}  // namespace test::hostile_input_test
