#include <functional>

#include "hbs/base/function_ref.hpp"
#include "support/catch.hpp"

namespace test::function_ref_test {

TEST_CASE("a function_ref is empty when it is made from nothing") {
  int (*pointer)(int) = nullptr;
  std::function<int(int)> function;
  CHECK(!hbs::function_ref<int(int)>(pointer));
  CHECK(!hbs::function_ref<int(int)>(function));
  function = pointer = [](int x) { return x + 1; };
  for (const auto& full :
       {hbs::function_ref<int(int)>(pointer), hbs::function_ref<int(int)>(function)})
    CHECK((full && full(1) == 2));
}

}  // namespace test::function_ref_test
