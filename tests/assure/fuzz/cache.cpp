// The cache, under each traversal. Whatever it holds, a signature must be the usual one.
//
// An input is a byte that picks a key, a byte for the index, and the start of the storage. The
// trees are tiny, so that a rebuild is quick.

#include "assure/fuzz/fuzz.hpp"

namespace fuzz {
namespace {

template <class Scheme, class Traversal>
class tiny_key {
  using cache = hbs::tree_cache<Scheme, Traversal>;

 public:
  static void check(std::uint64_t index, view start) {
    index %= Scheme::params.capacity() - 1;
    blob storage(cache::size());
    hbs::detail::copy(start.first(std::min(start.size(), storage.size())), storage);
    // The second signature uses what the first has left.
    for (const std::uint64_t at : {index, index + 1}) {
      expect(sign(at, storage) == history().at(at).signature, "a cache changes no signature");
    }
  }

  static blob storage_before(std::uint64_t index) { return history().at(index).storage; }

 private:
  struct moment {
    blob storage;
    blob signature;
  };

  static blob sign(std::uint64_t index, blob& storage) {
    static const auto stored = [] {
      blob room(cache::size());
      hbs::bytes<hbs::private_key_size> out;
      write_private_key(*hbs::key_from_seed<profile>(Scheme::params, cache(room),
                                                     blob(seed_size(Scheme::params), 7)),
                        out);
      return out;
    }();
    hbs::signer<Scheme, hbs::volatile_store, Traversal, profile> signer(
        *hbs::read_private_key(stored), hbs::volatile_store({index, index + 1}), cache(storage));
    blob signature(Scheme::signature_size);
    expect(static_cast<bool>(signer.sign({}, signature, {.self_check = false})),
           "a cache stops no signature");
    return signature;
  }

  static const std::vector<moment>& history() {
    static const std::vector<moment> all = [] {
      std::vector<moment> moments;
      blob storage(cache::size());
      for (std::uint64_t index = 0; index < Scheme::params.capacity(); ++index) {
        moments.push_back({storage, {}});
        moments.back().signature = sign(index, storage);
      }
      return moments;
    }();
    return all;
  }
};

template <unsigned Height>
using tiny_lms = hbs::basic_lms<hbs::sha256, 16, Height, 2>;
using tiny_xmss = hbs::basic_xmss<hbs::sha256, 16, 4, 2, hbs::prefix_tweak, hbs::single_hash, 2>;

template <class... Keys>
target cache_target_of() {
  return {"cache",
          [](view input) {
            cutter in(input);
            const auto check = std::array{Keys::check...}[in.number(1) % sizeof...(Keys)];
            const std::uint64_t index = in.number(1);
            check(index, in.rest());
          },
          [] {
            std::vector<blob> all;
            std::uint8_t which = 0;
            for (const auto before : {Keys::storage_before...}) {
              for (const std::uint8_t index : blob{1, 3, 7, 10})
                all.push_back(blob{which, index} + before(index));
              ++which;
            }
            return all;
          }};
}

}  // namespace

target cache_target() {
  return cache_target_of<tiny_key<tiny_lms<5>, hbs::bds<2>>,
                         tiny_key<hbs::hss<tiny_lms<2>, tiny_lms<3>>, hbs::cached<1>>,
                         tiny_key<hbs::hss<tiny_lms<1>, tiny_lms<3>>, hbs::bds<2>>,
                         tiny_key<tiny_xmss, hbs::cached<0>>>();
}

}  // namespace fuzz
