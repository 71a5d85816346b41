// Verifies under any registered set, in the profile that the flags select.

#include "runner.hpp"

int main() {
  const auto check = [](const test::device_case& c) {
    return judge(c, hbs::verify(params_of(c), c.public_key, c.message, c.signature));
  };
  return test::run_cases(hbs::default_profile::fast ? "fast" : "small", check) ? 0 : 1;
}
