// On a CPU without AVX, the baseline unit must not be handed any of the wide unit's code.

#include <cstdio>

#include "linking/unit.hpp"

int main() {
  hbs::bytes<32> baseline{};
  if (!baseline_unit(baseline)) return 1;
  if (!__builtin_cpu_supports(WIDE_NEEDS)) {
    std::puts("the wide unit did not run on this CPU");
    return 0;
  }
  hbs::bytes<32> wide{};
  return wide_unit(wide) && wide == baseline ? 0 : 1;
}
