// A key of the library's, which makes signatures for a simulated verifier.
#pragma once

#include <stdexcept>

#include "bench.hpp"
#include "hbs/hbs.hpp"

namespace fpga {

/// Its seed is all zeros.
template <class Scheme>
class library_key {
  using cache = hbs::tree_cache<Scheme, hbs::cached<0>>;

 public:
  [[nodiscard]] blob public_key() const {
    const hbs::public_key key = signer_.public_key();
    return {key.raw().begin(), key.raw().end()};
  }

  blob sign(view message) {
    blob signature(Scheme::signature_size);
    if (!signer_.sign(message, signature)) throw std::runtime_error("the library cannot sign");
    return signature;
  }

 private:
  blob storage_ = blob(cache::size());
  hbs::signer<Scheme, hbs::volatile_store, hbs::cached<0>, hbs::small_profile> signer_{
      *hbs::key_from_seed<hbs::small_profile>(Scheme::params, cache(storage_),
                                              blob(seed_size(Scheme::params))),
      hbs::volatile_store({0, Scheme::params.capacity()}), cache(storage_)};
};

}  // namespace fpga
