// One key generation, with no traversal state.

#include <new>

#include "firmware.hpp"
#include "samples.hpp"

int main() {
  using set = samples::keygen_scheme;
  using made = hbs::result<hbs::private_key>;
  // The key is made where the caller keeps it, as a returned value is.
  alignas(made) static hbs::bytes<sizeof(made)> place;
  made* key = nullptr;
  bench::tally one;
  one.measure([&] {
    key = new (place.data()) made(hbs::key_from_seed(
        set::params, hbs::tree_cache<set, hbs::recompute>(), samples::seed<set>));
  });
  one.print(one.cycles);
  return *key && hbs::detail::equal((*key)->public_key().raw(),
                                    bench::samples_as<samples::for_keygen>())
             ? 0
             : 1;
}
