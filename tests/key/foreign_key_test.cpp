#include "hbs/hbs.hpp"
#include "support/any_key.hpp"
#include "support/catch.hpp"
#include "support/foreign_files.hpp"
#include "support/plain.hpp"

namespace test::foreign_key_test {

using hbs::foreign_key;
using hbs::status;

TEST_CASE("a cisco key gives its levels and its index and moves only forward") {
  const blob seed = seeded().bytes(48);
  auto key = foreign_key::from_cisco(cisco_file(33, "6354", seed));
  REQUIRE(key);
  CHECK(key->params() == set_named("lms_sha256_m32_h10_w4,lms_sha256_m32_h5_w8"));
  CHECK(to_blob(hbs::detail::key_access::seed_of(*key)) == seed);
  CHECK(key->advance(32) == status::rolled_back);
  CHECK(key->next_index() == 33);
  CHECK(key->advance(40) == status::ok);
  CHECK(key->next_index() == 40);
  CHECK(foreign_key::from_cisco(cisco_file(0, "5151515151515191", seed))->params().levels == 8);

  CHECK(foreign_key::from_cisco(blob(64, 0xFF)).error() == status::exhausted);
  for (const blob& file :
       {cisco_file(0, "", seed), cisco_file(0, "54ff54", seed), cisco_file(0, "55", seed),
        cisco_file(0, "a5", seed), cisco_file(0, "54", view(seed).first(32)),
        cisco_file(0, "54", seed + text("\n")), cisco_file(0, "54", blob(8, 0xFF) + blob(40))}) {
    CHECK(foreign_key::from_cisco(file).error() == status::not_a_cisco_key);
  }
}

TEST_CASE("the width of its index tells an XMSS key pair from an XMSS^MT one") {
  for (const auto& [aliases, width] : {std::pair{"xmss_sha2_10_256", 4U},
                                       {"xmssmt_sha2_20_2_256", 3U},
                                       {"xmssmt_sha2_40_2_256", 5U},
                                       {"xmssmt_shake_60_12_512", 8U}}) {
    const blob seed = seeded().bytes(seed_size(set_named(aliases)));
    const blob open = plain::sign(aliases, seed, 0, {}, plain::paths::invented).public_key;
    const blob file = xmss_reference_file(open, seed, 258, width);
    for (const blob& with_state : {file, file + blob(900)}) {
      const auto key = foreign_key::from_xmss_reference(with_state);
      REQUIRE(key);
      CHECK(key->params() == set_named(aliases));
      CHECK(key->next_index() == 258);
      CHECK(key->expected() == hbs::public_key(key->params().scheme, open));
      CHECK(to_blob(hbs::detail::key_access::seed_of(*key)) == seed);
    }
    CHECK(foreign_key::from_xmss_reference(flipped(file, 9)).error() == status::public_key_differs);
    CHECK(foreign_key::from_xmss_reference(open).error() == status::not_a_key_pair);
    CHECK(!foreign_key::from_xmss_reference(view(file).first(file.size() - 1)));
    const blob spent = open + view(open).first(4) + blob(width, 0xFF) + blob(seed.size() / 3 * 4);
    CHECK(foreign_key::from_xmss_reference(spent).error() == status::exhausted);
  }
}

TEST_CASE("an import without files compares the public key") {
  using scheme = hbs::hss<hbs::lms_sha256_m32_h5_w4>;
  const blob seed = seeded().bytes(48);
  const blob open = plain::sign("lms_sha256_m32_h5_w4", seed, 0, {}, plain::paths::real).public_key;
  blob storage(hbs::tree_cache<scheme>::size());
  auto from = foreign_key::from_cisco(cisco_file(31, "53", seed));
  const auto rebuild = [&] {
    return hbs::import_key<hbs::small_profile>(*from, hbs::tree_cache<scheme>(storage)).error();
  };
  from->expect({hbs::family::hss, flipped(open, 59)});
  CHECK(rebuild() == status::public_key_differs);
  from->expect({hbs::family::hss, open});
  CHECK(rebuild() == status::ok);
  REQUIRE(from->advance(32) == status::ok);
  CHECK(rebuild() == status::exhausted);
}

}  // namespace test::foreign_key_test
