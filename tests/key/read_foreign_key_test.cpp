#include "hbs/hbs.hpp"
#include "support/catch.hpp"
#include "support/foreign_files.hpp"
#include "support/text_forms.hpp"

namespace test::read_foreign_key_test {
namespace {

using problem = hbs::foreign_problem;

const blob seed = seeded().bytes(48);

problem problem_in(view file) { return hbs::read_foreign_key(file).error(); }

/// Its format, scheme, levels and range.
std::string read(view file) {
  const auto found = hbs::read_foreign_key(file);
  if (!found) return to_string(found);
  const hbs::foreign_key& key = found->key;
  CHECK(to_blob(hbs::detail::key_access::seed_of(key)) == seed);
  return std::string(to_string(found->format)) + " " + to_string(key.params().scheme) + " " +
         std::to_string(key.params().levels) + " " + std::to_string(key.next_index()) + "-" +
         std::to_string(key.end_index()) + (key.expected() ? " public" : "");
}

blob raw_key() { return from_hex("000000010000000500000003") + seed; }

}  // namespace

TEST_CASE("each tool's private key is told by its content, however it is saved") {
  const blob tree = pyhsslms_tree(seed, 4);
  for (const auto& [file, expected] :
       {std::pair{cisco_file(3, "5353", seed), "cisco hss 2 3-1024"},
        {cisco_file(3, "53", seed) + raw_key(), "wolfboot hss 1 3-32 public"},
        {from_hex("00000001111111110000003c") + tree, "pyhsslms hss 1 4-32"},
        {tree, "pyhsslms lms 1 4-32"},
        {castle_file(castle_key(seed, 1, 3, 32), raw_key()), "pkcs8 hss 1 3-32 public"}}) {
    CHECK(read(file) == expected);
    for (const std::string& spelled : bare_forms(file)) CHECK(read(text(spelled)) == expected);
  }
  const std::string mcuboot = to_pem("MCUBOOT LMS PRIVATE KEY", tree);
  const std::string open = to_pem("MCUBOOT LMS PUBLIC KEY", view(raw_key()).subspan(4));
  for (const std::string& saved : saved_forms(mcuboot))
    CHECK(read(text(saved)) == "mcuboot lms 1 4-32");
  CHECK(read(text(open + mcuboot)) == "mcuboot lms 1 4-32 public");
  CHECK(read(text(to_pem("PRIVATE KEY", castle_file(castle_key(seed, 1, 3, 32))))) ==
        "pkcs8 hss 1 3-32");
  CHECK(problem_in(text(mcuboot + mcuboot)) == problem::several_keys);
  CHECK(problem_in(text(mcuboot + to_pem("PUBLIC KEY", blob(9)))) == problem::damaged);
  CHECK(problem_in(text(to_pem("MCUBOOT LMS PRIVATE KEY", tree + blob(1)))) == problem::damaged);
}

TEST_CASE(
    "a key of Bouncy Castle keeps its range, and never starts below what its trees have spent") {
  const auto with = [](const blob& key) { return read(castle_file(key)); };
  CHECK(with(castle_key(seed, 3, 1000, 32768)) == "pkcs8 hss 3 1000-32768");
  CHECK(with(castle_key(seed, 2, 37, 50, 0)) == "pkcs8 hss 2 37-50");
  CHECK(with(castle_key(seed, 1, 3, 1000)) == "pkcs8 hss 1 3-32");
  CHECK(with(with_word(castle_key(seed, 2, 37, 1024), 16, 2)) == "pkcs8 hss 2 37-1024");
  CHECK(with(with_word(castle_key(seed, 2, 37, 1024), 16, 99)) == "pkcs8 hss 2 99-1024");
  CHECK(with(big_endian(1, 4) + castle_tree(seed, 3, 8)) == "pkcs8 hss 1 3-8");
  CHECK(problem_in(castle_file(castle_key(seed, 1, 8, 8))) == problem::exhausted);

  const blob key = castle_key(seed, 2, 37, 1024, 0);
  CHECK(problem_in(castle_file(flipped(key, 29 + 72 + 12))) == problem::random_lower_trees);
  CHECK(problem_in(castle_file(with_word(key, 29 + 28, 1))) == problem::random_lower_trees);
  CHECK(problem_in(castle_file(with_word(with_word(key, 105, 10), 109, 7))) ==
        problem::mixed_hashes);
  for (const blob& damaged :
       {with_word(key, 0, 3), with_word(key, 4, 2), with_word(key, 29, 1),
        with_word(key, 29 + 4, 99), with_word(key, 29 + 28, 0), with_word(key, 29 + 72 + 28, 33),
        with_word(key, 29 + 36, 24), to_blob(view(key).first(key.size() - 1)),
        castle_key(seed, 9, 0, 9, 0)})
    CHECK(problem_in(castle_file(damaged)) == problem::damaged);
  CHECK(problem_in(castle_file(key) + blob(1)) == problem::damaged);
  CHECK(problem_in(castle_file(key) + castle_file(key)) == problem::several_keys);
}

TEST_CASE("a private key that cannot be taken over has its reason") {
  const blob tree = pyhsslms_tree(seed, 4);
  const auto pkcs8 = [](const std::string& oid) {
    return der_element(0x30, from_hex("020100") + der_element(0x30, der_element(6, from_hex(oid))) +
                                 der_element(4, seed));
  };
  CHECK(problem_in(from_hex("0000000100000020") + tree) == problem::old_pyhsslms);
  CHECK(problem_in(from_hex("00000002111111110000003c") + tree + tree) ==
        problem::random_lower_trees);
  CHECK(problem_in(from_hex("00000001111111110000003c") + tree + blob(1)) == problem::damaged);
  CHECK(problem_in(pkcs8("2b06010505070622")) == problem::other_derivation);
  CHECK(problem_in(pkcs8("2b0601040181b01a0202")) == problem::other_derivation);
  CHECK(problem_in(pkcs8("2b6570")) == problem::other_algorithm);
  CHECK(problem_in(der_element(0x30, der_element(0x30, {}) + der_element(4, seed))) ==
        problem::encrypted);
  CHECK(problem_in(text(to_pem("ENCRYPTED PRIVATE KEY", seed))) == problem::encrypted);
  CHECK(problem_in(text(to_pem("RSA PRIVATE KEY", seed))) == problem::other_algorithm);
  CHECK(problem_in(blob(64, 0xFF)) == problem::exhausted);
  for (const blob& other :
       {seed, raw_key(), blob(), text("words, and more"), text(to_pem("PUBLIC KEY", seed))})
    CHECK(problem_in(other) == problem::unknown_format);
}

}  // namespace test::read_foreign_key_test
