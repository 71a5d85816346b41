// On a CPU without AVX, the baseline unit must not be handed any of the wide unit's code.

#include <cstdio>

#include "assure/linking/unit.hpp"

namespace {

bool exchanges_values_with(signing_function& sign) {
  using scheme = hbs::lms_sha256_m32_h5_w2;
  static hbs::bytes<scheme::signature_size> signature;
  const auto key = sign(scheme::params, {7, 8}, signature, {.first_index = 7}, {});
  return key && signature[3] == 7 &&
         hbs::verify<scheme>(*key, {}, signature) == hbs::verdict::valid &&
         sign(scheme::params, {8, 8}, signature, {}, {}).error() == hbs::status::exhausted;
}

}  // namespace

int main() {
  hbs::bytes<32> baseline{};
  if (!baseline_unit(baseline) || !exchanges_values_with(baseline_sign)) return 1;
  if (!__builtin_cpu_supports(WIDE_NEEDS)) {
    std::puts("the wide unit did not run on this CPU");
    return 0;
  }
  hbs::bytes<32> wide{};
  return wide_unit(wide) && wide == baseline && exchanges_values_with(wide_sign) ? 0 : 1;
}
