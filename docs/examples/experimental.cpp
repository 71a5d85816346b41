// Schemes from the papers, which no standard has.

#include <hbs/experimental.hpp>

namespace papers = hbs::experimental;
using simple = papers::xmss_simple<papers::gimli_hash, 10>;  // hash, height; then layers, w, digits
using level = papers::lms<papers::keccak_p800<12>, 5>;
using two_levels = hbs::hss<level, level>;

int main() { return is_registered(simple::params) || is_registered(two_levels::params) ? 1 : 0; }
