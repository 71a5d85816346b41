// Running a test on each backend.
#pragma once

#include "hbs/hash/backend.hpp"
#include "support/catch.hpp"

namespace test {

/// Until it dies, even by a failed assertion.
class forced_backend {
 public:
  explicit forced_backend(hbs::backend backend) { REQUIRE(hbs::use_backend(backend)); }
  forced_backend(const forced_backend&) = delete;
  forced_backend(forced_backend&&) = delete;
  forced_backend& operator=(const forced_backend&) = delete;
  forced_backend& operator=(forced_backend&&) = delete;
  ~forced_backend() { static_cast<void>(hbs::use_backend(hbs::backend::automatic)); }
};

/// Those that this CPU has. backend_test.cpp reports the others as skipped.
template <class Check>
void on_each_backend(const Check& check) {
  for (const hbs::backend backend : hbs::backends) {
    if (!hbs::available(backend)) continue;
    INFO(to_string(backend));
    const forced_backend forced(backend);
    check();
  }
}

}  // namespace test
