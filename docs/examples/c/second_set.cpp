// A second set in the same program, whose functions are recovery_verify and so on.

#define HBS_C_SCHEME hbs::xmss_sha2_10_256
#define HBS_C_PREFIX recovery
#include <hbs/c/verify_impl.hpp>
