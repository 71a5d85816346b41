#include "verifier_of_cose.hpp"

void bench_verify(void* job) {
  auto& given = *static_cast<cose_verification*>(job);
  const auto found =
      hbs::verify_cose_sign1<hbs::HBS_SET>(given.public_key, given.message, given.options);
  given.answer = found.answer;
  given.payload = found.content.payload;
}
