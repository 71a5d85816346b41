// The program that is built with every set of flags.

#include "runner.hpp"

namespace test {
namespace {

template <class Profile>
failure check(const device_case& c) {
  if (c.what == task::generate) return Profile::fast ? generate_fast(c) : generate_small(c);
  return with_set<matrix_sets>(c, [&]<class Set>(Set) {
    return judge(c, hbs::verify<Set, Profile>(c.public_key, c.message, c.signature));
  });
}

/// A Cortex-M0 faults on an unaligned access. With CCR.UNALIGN_TRP, so does the M4 in its place.
void trap_as_the_target_would() {
#if !defined(__ARM_FEATURE_UNALIGNED)
  auto* const ccr = reinterpret_cast<volatile std::uint32_t*>(0xE000ED14);
  *ccr = *ccr | 8U;
  __asm__ volatile("dsb\n isb" ::: "memory");
#endif
}

}  // namespace
}  // namespace test

/// At -O0 the standard library keeps calls to this, and newlib's own needs an operating system.
extern "C" void abort() noexcept {
  board_print(" FAILED: abort\n");
  board_exit(1);
}

int main() {
  test::trap_as_the_target_would();
  const bool fast = test::run_cases("fast", test::check<hbs::fast_profile>);
  const bool small = test::run_cases("small", test::check<hbs::small_profile>);
  return fast && small ? 0 : 1;
}
