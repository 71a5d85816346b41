#include <set>

#include "hbs/experimental.hpp"
#include "support/any_key.hpp"
#include "support/named_key.hpp"
#include "support/plain.hpp"

namespace test::schemes_test {
namespace {

using namespace hbs::experimental;
using small = hbs::small_profile;

/// SHA-256 on the CPU's own instructions, for chains of thousands of steps. It has no lanes, which
/// would take long to compile.
class quick_sha256 {
 public:
  static constexpr hbs::hash_id id = hbs::hash_id::sha256;
  void update(hbs::byte_view in) { context_.update(in); }
  void finish(hbs::byte_span out) { context_.finish(out); }

 private:
  hbs::hash_context<hbs::sha256, hbs::fast_profile> context_;
};

/// The type codes of every variant that was checked.
using code_set = std::set<std::uint64_t>;

template <class Scheme, class Profile = small, class Plain>
void check_variant(code_set& codes, const Plain& sign_plainly) {
  constexpr std::uint64_t index = Scheme::params.capacity() - 2;
  const blob message = text("a variant");
  named_key<Scheme, hbs::recompute, Profile> key;
  const std::size_t code_at = Scheme::params.scheme == hbs::family::hss ? 4 : 0;
  const auto code = static_cast<std::uint32_t>(number_at(key.public_key, code_at));
  INFO("type code " << code);
  const plain::signed_message expected = sign_plainly(code, key.seed, index, message);
  CHECK(key.public_key == expected.public_key);
  CHECK((sign_with(key.open(index), message).signature == expected.signature));

  seeded random;
  CHECK(key.verify(message, expected.signature) == hbs::verdict::valid);
  CHECK(key.verify(flipped(message, 0), expected.signature) == hbs::verdict::invalid);
  for (int i = 0; i < 4; ++i) {
    CHECK(
        key.verify(message, flipped(expected.signature, random.below(expected.signature.size()))) !=
        hbs::verdict::valid);
  }
  CHECK(code >= 0xDDDDDDDD);
  CHECK(verify_any(Scheme::params.scheme, key.public_key, message, expected.signature) ==
        hbs::verdict::wrong_key_type);
  CHECK(hbs::read_public_key(key.public_key).error() != hbs::status::ok);
  codes.insert(code);
}

template <class Scheme, class Profile = small>
void check_xmss(code_set& codes, const char* algorithm, bool robust, bool ones = false) {
  check_variant<Scheme, Profile>(
      codes, [&](std::uint32_t code, view seed, std::uint64_t index, view message) {
        const hbs::parameters& p = Scheme::params;
        const plain::xmss_set set{algorithm, 32,     p.height_from(0),
                                  p.levels,  code,   p.trees[0].digit_bits,
                                  robust,    robust, ones};
        return plain::sign_xmss(set, seed, index, message, plain::paths::real);
      });
}

template <class Level, class Profile = small>
void check_hss(code_set& codes, const char* algorithm, bool ones = false) {
  check_variant<hbs::hss<Level, Level>, Profile>(
      codes, [&](std::uint32_t code, view seed, std::uint64_t index, view message) {
        const hbs::tree_shape tree = Level::params.trees[0];
        const plain::lms_set set{algorithm, 32, tree.height, tree.digit_bits, code, code, ones};
        return plain::sign_hss({set, set}, seed, index, message, plain::paths::real);
      });
}

template <class Hash>
void check_designs(code_set& codes, const char* algorithm, const char* with_midstate) {
  check_xmss<xmss_robust<Hash, 2>>(codes, algorithm, true);
  check_xmss<xmss_simple<Hash, 4, 2>>(codes, algorithm, false);
  check_xmss<xmss_simple_pre<Hash, 3>>(codes, with_midstate, false);
  check_hss<lms<Hash, 2>>(codes, algorithm);
}

template <class Digits>
void check_checksums(std::size_t n, unsigned bits) {
  const hbs::detail::digit_counts counts(n, bits);
  const std::uint32_t top = (1U << bits) - 1;
  const unsigned places = counts.total - counts.message;
  const auto digit = [&](std::uint32_t checksum, unsigned place) {
    return Digits::checksum_field(checksum, n, bits) >> place * bits & top;
  };
  // The digits, read as a number, rise with the checksum: so a lower one has a lower digit.
  std::uint64_t before = 0;
  bool rises = true;
  for (std::uint32_t checksum = 0; checksum <= counts.message * top; ++checksum) {
    std::uint64_t number = 0;
    for (unsigned place = places; place-- > 0;) number = number << bits | digit(checksum, place);
    rises = rises && (checksum == 0 || number == before + 1);
    before = number;
  }
  INFO("n = " << n << ", " << bits << " bits");
  CHECK(rises);
  CHECK(counts.total == plain::digits(blob(n), bits).size());
}

}  // namespace

TEST_CASE("every design on every hash agrees with the plain implementation") {
  code_set codes;
  check_designs<hbs::sha256>(codes, "SHA256", "SHA256");
  check_designs<hbs::shake256>(codes, "SHAKE256", "SHAKE256");
  check_designs<keccak_p800<22>>(codes, "keccak/22/68", "keccak/22/64");
  check_designs<keccak_p800<12>>(codes, "keccak/12/68", "keccak/12/64");
  check_designs<gimli_hash>(codes, "gimli/", "gimli/");
  CHECK(codes.size() == 20);
}

TEST_CASE("inputs that are laid out word by word agree with the plain implementation") {
  code_set codes;
  check_xmss<xmss_simple_pre<gimli_hash, 2>, hbs::fast_profile>(codes, "gimli/", false);
  check_hss<lms<keccak_p800<12>, 2>, hbs::fast_profile>(codes, "keccak/12/68");
}

TEST_CASE("odd digit widths and WOTS-B agree with the plain implementation") {
  code_set codes;
  check_xmss<xmss_simple<hbs::sha256, 2, 1, 1>>(codes, "SHA256", false);
  check_xmss<xmss_simple<hbs::sha256, 2, 1, 11, ones_padded_digits>>(codes, "SHA256", false, true);
  check_xmss<xmss_simple<quick_sha256, 2, 2, 13>>(codes, "SHA256", false);
  check_xmss<xmss_simple<quick_sha256, 1, 1, 16, ones_padded_digits>>(codes, "SHA256", false, true);
  check_hss<lms<hbs::sha256, 2, 7>>(codes, "SHA256");
  check_hss<lms<hbs::sha256, 5, 4, ones_padded_digits>>(codes, "SHA256", true);
  CHECK(codes.size() == 6);
}

TEST_CASE("lowering a checksum lowers one of its digits at every width and the largest fits") {
  for (const std::size_t n : {16U, 24U, 32U, 64U}) {
    for (unsigned bits = 1; bits <= 16; ++bits) {
      check_checksums<hbs::standard_digits>(n, bits);
      check_checksums<ones_padded_digits>(n, bits);
    }
  }
}

TEST_CASE("a midstate is kept only where it is asked for") {
  const auto keeps = []<class Hash>(Hash) {
    return hbs::detail::hasher<hbs::hash_context<Hash>>::template keeps_midstate<64>;
  };
  CHECK(keeps(hbs::sha256{}));
  CHECK(keeps(gimli_hash{}));
  CHECK(keeps(keccak_p800<12, 64>{}));
  CHECK(!keeps(keccak_p800<12>{}));
  CHECK(!keeps(without_midstate<hbs::sha256>{}));
  struct without_constructors : hbs::hash_context<hbs::sha256> {};
  CHECK(!keeps(without_constructors{}));
  STATIC_REQUIRE(xmss_robust<hbs::sha256, 10>::params == hbs::xmss_sha2_10_256::params);
}

}  // namespace test::schemes_test
