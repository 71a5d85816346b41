// The verifier of COSE_Sign1 for the set HBS_SET. Its options are not known when it is compiled, so
// its size includes external data and a detached payload.
#pragma once

#include "hbs/container.hpp"

struct cose_verification {
  hbs::byte_view public_key;
  hbs::byte_view message;
  hbs::cose_options options;
  hbs::verdict answer;
  hbs::byte_view payload;
};

/// Takes a `cose_verification`.
extern "C" void bench_verify(void* job);
