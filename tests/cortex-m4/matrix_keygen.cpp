#include "hbs/key/keygen.hpp"
#include "hbs/traversal/recompute.hpp"
#include "runner.hpp"

namespace test {
namespace {

template <class Profile>
failure generate(const device_case& c) {
  return with_set<matrix_sets>(c, [&]<class Set>(Set) -> failure {
    const auto key =
        hbs::key_from_seed<Profile>(Set::params, hbs::tree_cache<Set, hbs::recompute>(), c.secret);
    if (!key) return to_string(key);
    return hbs::detail::equal(key->public_key().raw(), c.public_key) ? nullptr : "another key";
  });
}

}  // namespace

failure generate_fast(const device_case& c) { return generate<hbs::fast_profile>(c); }
failure generate_small(const device_case& c) { return generate<hbs::small_profile>(c); }

}  // namespace test
