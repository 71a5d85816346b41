// The designs of Campos et al. on any hash, in the paper's three shapes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <tuple>

#include "hbs/experimental.hpp"
#include "hbs/hbs.hpp"

namespace campos {

namespace ex = hbs::experimental;

/// Heights 5 and 10 in one tree, and 10 in two layers.
template <template <class, unsigned, unsigned, unsigned, class> class Xmss, class Hash>
using xmss_shapes = std::tuple<Xmss<Hash, 5, 1, 4, hbs::standard_digits>,
                               Xmss<Hash, 10, 1, 4, hbs::standard_digits>,
                               Xmss<Hash, 10, 2, 4, hbs::standard_digits>>;

/// The paper's LMS has HSS's framing.
template <class Hash, unsigned W>
using lms_shapes = std::tuple<hbs::hss<ex::lms<Hash, 5, W>>, hbs::hss<ex::lms<Hash, 10, W>>,
                              hbs::hss<ex::lms<Hash, 5, W>, ex::lms<Hash, 5, W>>>;

template <class Hash>
using robust = xmss_shapes<ex::xmss_robust, Hash>;
template <class Hash>
using simple = xmss_shapes<ex::xmss_simple, Hash>;
template <class Hash>
using pre = xmss_shapes<ex::xmss_simple_pre, Hash>;
template <class Hash>
using lms16 = lms_shapes<Hash, 4>;
template <class Hash>
using lms256 = lms_shapes<Hash, 8>;

using gimli = ex::gimli_hash;
using keccak22 = ex::keccak_p800<22>;
using keccak12 = ex::keccak_p800<12>;
using hbs::sha256;
using hbs::shake256;

/// Signs with the code, and so the stack, of `Scheme`, but on trees of any height up to its own,
/// and any number of levels. It cannot verify.
template <class Scheme>
struct up_to {};

constexpr hbs::parameters with_tree_height(hbs::parameters params, std::uint8_t height) {
  for (unsigned level = 0; level < params.levels; ++level) params.trees[level].height = height;
  return params;
}

inline constexpr hbs::bytes<96> seed{'h', 'b', 's'};

/// What the host prepares for the firmware to verify.
template <class Scheme>
struct alignas(4) sample {
  hbs::bytes<Scheme::public_key_size> public_key;
  hbs::bytes<32> message;
  hbs::bytes<Scheme::signature_size> signature;
};

}  // namespace campos

template <class Scheme>
struct hbs::detail::scheme_traits<campos::up_to<Scheme>> : scheme_traits<Scheme> {
  static constexpr bool accepts(const parameters& params) {
    return params.trees[0].height <= scheme_traits<Scheme>::max_height;
  }

  static constexpr campos::up_to<Scheme> scheme_of(const parameters& /*params*/) { return {}; }

  template <class Profile>
  struct parser {
    using checker = typename parser_of<Scheme, Profile>::checker;

    static parsed_signature parse(campos::up_to<Scheme> /*scheme*/, byte_view /*key*/,
                                  reader<>& /*in*/) {
      return {verdict::wrong_key_type};
    }
  };
};
