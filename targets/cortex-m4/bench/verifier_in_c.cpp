// The same verifier through the C API, which is in another file.

#include "hbs/c/verify.h"
#include "verifier.hpp"

void bench_verify(void* job) {
  auto& given = *static_cast<verification*>(job);
  given.answer = hbs::verdict{hbs_verify(given.public_key.data(), given.public_key.size(),
                                         given.message.data(), given.message.size(),
                                         given.signature.data(), given.signature.size())};
}
