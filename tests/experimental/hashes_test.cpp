#include "hbs/experimental/hashes.hpp"

#include "support/plain.hpp"
#include "support/records.hpp"

namespace test::hashes_test {
namespace {

using namespace hbs::experimental;

template <class Hash, class Profile>
blob digest_of(view message, std::size_t size, std::size_t cut = 0) {
  hbs::hash_context<Hash, Profile> context;
  context.update(message.first(cut));
  context.update(message.subspan(cut));
  blob out(size);
  context.finish(out);
  return out;
}

template <class Hash>
void compare_with_plain(const char* algorithm, std::size_t longest_output) {
  seeded random;
  for (std::size_t length = 0; length <= 210; ++length) {
    const blob message = random.bytes(length);
    const blob expected = plain::hash(algorithm, 1 + random.below(longest_output), message);
    INFO(algorithm << " of " << length << " bytes");
    REQUIRE(digest_of<Hash, hbs::fast_profile>(message, expected.size(),
                                               random.below(length + 1)) == expected);
    REQUIRE(digest_of<Hash, hbs::small_profile>(message, expected.size()) == expected);
  }
}

template <class Hash, std::size_t Lanes>
void check_permutation(const record& r) {
  const auto load = [](const blob& bytes) {
    std::array<std::uint32_t, Lanes> state{};
    for (std::size_t i = 0; i < Lanes; ++i)
      state[i] = hbs::detail::load_le<std::uint32_t>(&bytes.at(4 * i));
    return state;
  };
  auto fast = load(r.bytes("input"));
  auto small = fast;
  hbs::hash_context<Hash, hbs::fast_profile>::permute(fast);
  hbs::hash_context<Hash, hbs::small_profile>::permute(small);
  INFO(r.where);
  CHECK(fast == load(r.bytes("output")));
  CHECK(small == fast);
}

}  // namespace

TEST_CASE("the experimental hashes agree with plain sponges across block boundaries") {
  compare_with_plain<keccak_p800<22>>("keccak/22/68", 150);
  compare_with_plain<keccak_p800<12>>("keccak/12/68", 150);
  compare_with_plain<keccak_p800<22, 64>>("keccak/22/64", 150);
  compare_with_plain<keccak_p800<12, 64>>("keccak/12/64", 150);
  compare_with_plain<gimli_hash>("gimli/", 32);
}

TEST_CASE("Keccak-p800 and Gimli match the known answers", "[vectors]") {
  if (!have_vectors()) return;
  const auto keccak = read_records("primitives/keccak_p800.rsp");
  const auto gimli = read_records("primitives/gimli_permutation.rsp");
  const auto digests = read_records("primitives/gimli_hash.rsp");
  CHECK(keccak.size() + gimli.size() + digests.size() >= 26 + 13 + 139);
  for (const record& r : keccak) {
    r.number("rounds") == 22 ? check_permutation<keccak_p800<22>, 25>(r)
                             : check_permutation<keccak_p800<12>, 25>(r);
  }
  for (const record& r : gimli) check_permutation<gimli_hash, 12>(r);
  for (const record& r : digests) {
    INFO(r.where);
    CHECK(digest_of<gimli_hash, hbs::fast_profile>(r.bytes("message"), 32) == r.bytes("digest"));
  }
}

}  // namespace test::hashes_test
