#include "verifier.hpp"

void bench_verify(void* job) {
  auto& given = *static_cast<verification*>(job);
  given.answer = hbs::verify<hbs::HBS_SET>(given.public_key, given.message, given.signature);
}
