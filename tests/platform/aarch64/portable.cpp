// Compiled with each flag that must leave the AArch64 kernels out.

#include "hbs/hash/backend.hpp"
#include "hbs/verify.hpp"

static_assert(hbs::detail::detect_features() == 0);
static_assert(!hbs::detail::has_lanes<hbs::hash_context<hbs::sha256, hbs::fast_profile>>);
static_assert(!hbs::detail::has_lanes<hbs::hash_context<hbs::shake256, hbs::fast_profile>>);

template hbs::verdict hbs::verify<hbs::lms_sha256_m32_h5_w4, hbs::fast_profile>(hbs::byte_view,
                                                                                hbs::byte_view,
                                                                                hbs::byte_view);
