// The program's one C++ file. It defines the functions of <hbs/c/verify.h>, for one set.

#define HBS_C_SCHEME hbs::hss<hbs::lms_sha256_m32_h15_w4>  // what `hbs keygen` makes
#include <hbs/c/verify_impl.hpp>
