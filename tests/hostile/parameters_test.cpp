// `parameters` is a plain struct, so any bytes can stand in it.

#include <array>
#include <bit>

#include "hbs/hbs.hpp"
#include "hbs/host/audit.hpp"
#include "support/catch.hpp"
#include "support/data.hpp"

namespace test::parameters_test {
namespace {

using scheme = hbs::hss<hbs::lms_sha256_m24_h5_w1>;

/// Returns whether it was taken for a set.
bool try_every_function(const hbs::parameters& params, seeded& random) {
  const auto level = static_cast<unsigned>(random.below(300));
  const std::uint64_t index = random.index_below(~std::uint64_t{0});
  const hbs::tree_shape top = params.trees[0];
  // The sanitizers judge these.
  const volatile std::uint64_t used =
      params.capacity() + params.height_from(level) + params.tree_at(level, index) +
      params.leaf_at(level, index) + params.leaf_at(0, index) + top.chains() + top.leaves() +
      name_of(params).view().size() + type_name_of(params).view().size() +
      (allowed_by_cnsa2(params) ? 1 : 0) + hbs::tree_cache<scheme>::size(params) +
      hbs::tree_cache<scheme, hbs::bds<4>>::size(params) +
      to_string(hbs::signature_index{{{level, top.height}, {level, top.n}}}).size();
  static_cast<void>(used);
  REQUIRE(public_key_size(params) <= hbs::max_public_key_size);

  const std::size_t size = params.scheme < hbs::family::xmss ? top.n + 16U : 3U * top.n;
  const blob seed = random.bytes(size);
  const bool taken = static_cast<bool>(hbs::foreign_key::from_seed(params, seed, 0));
  REQUIRE(taken == (signature_size(params) != 0));
  if (is_registered(params)) REQUIRE(taken);
  if (params != scheme::params) {
    REQUIRE(!hbs::key_from_seed<hbs::small_profile>(
        params, hbs::tree_cache<scheme, hbs::recompute>(), seed));
  }
  return taken;
}

}  // namespace

TEST_CASE("every function bears any parameters") {
  seeded random;
  hbs::parameters wide = scheme::params;
  wide.trees[0].n = 128;
  CHECK(!try_every_function(wide, random));
  CHECK(!try_every_function({}, random));

  unsigned taken = 0;
  constexpr unsigned rounds = 4000;
  for (unsigned round = 0; round < rounds; ++round) {
    auto raw = std::bit_cast<std::array<std::uint8_t, sizeof(hbs::parameters)>>(
        round % 2 == 0 ? scheme::params : hbs::xmssmt_sha2_60_12_256::params);
    for (std::size_t changes = 1 + random.below(4); changes > 0; --changes) {
      raw[random.below(random.below(2) == 0 ? 7 : raw.size())] =
          static_cast<std::uint8_t>(random.below(random.below(2) == 0 ? 20 : 256));
    }
    taken += try_every_function(std::bit_cast<hbs::parameters>(raw), random) ? 1U : 0U;
  }
  CHECK((taken > rounds / 10 && taken < rounds * 9 / 10));
}

}  // namespace test::parameters_test
