// What the host makes for the benchmark. Only bytes, so both compilers lay it out alike.
#pragma once

#include <array>
#include <cstddef>

#include "hbs/hbs.hpp"

namespace samples {

using message = hbs::bytes<32>;
using number = hbs::bytes<8>;

template <class Scheme>
constexpr hbs::bytes<seed_size(Scheme::params)> seed{'h', 'b', 's'};

template <class Scheme>
struct for_verify {
  struct sample {
    message text;
    hbs::bytes<Scheme::signature_size> signature;
  };

  hbs::bytes<Scheme::public_key_size> public_key;
  std::array<sample, 64> signed_messages;
};

/// A COSE_Sign1 has ten bytes before a payload of 32, and three between that and the signature.
inline constexpr std::size_t cose_payload_at = 10;

template <class Scheme>
struct for_cose {
  struct sample {
    message text;
    hbs::bytes<cose_payload_at + sizeof(message) + 3 + Scheme::signature_size> cose;
  };

  hbs::bytes<Scheme::public_key_size> public_key;
  std::array<sample, 64> signed_messages;
};

using keygen_scheme = hbs::lms_sha256_m32_h5_w4;
using for_keygen = hbs::bytes<keygen_scheme::public_key_size>;

using sign_scheme = hbs::xmss_sha2_10_256;
using sign_cache = hbs::tree_cache<sign_scheme, hbs::bds<4>>;

/// Emulating a whole key would take minutes. The host counts every signature's hash calls, and the
/// firmware makes some of them: the first sixteen, and the one with the most calls.
struct for_sign {
  struct sample {
    number index;
    number hash_calls;
    hbs::bytes<sign_cache::size()> cache_before;
    message text;
    hbs::bytes<sign_scheme::signature_size> signature;
  };

  hbs::bytes<hbs::private_key_size> key;
  number all_hash_calls;
  std::array<sample, 17> signed_messages;
};

}  // namespace samples
