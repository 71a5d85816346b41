// A hash of your own: another implementation of SHA-256, and a function that no standard has.

#include <cstddef>
#include <hbs/hbs.hpp>
#include <utility>

namespace {

class my_sha256 {
 public:
  static constexpr hbs::hash_id id = hbs::hash_id::sha256;  // only if it is that function
  static constexpr std::size_t digest_size = 32;

  void update(hbs::byte_view data) { engine_.update(data); }
  bool finish(hbs::byte_span out) {  // or void; false fails the whole operation
    engine_.finish(out);
    return true;
  }

 private:
  hbs::hash_context<hbs::sha256> engine_;  // stands in for your code
};

using standard = hbs::lms_sha256_m32_h5_w4;
using on_my_sha256 = standard::with_hash<my_sha256>;

struct sha512_cut_short {
  static constexpr hbs::hash_id id{64};  // 64 to 127 are yours
  hbs::hash_context<hbs::sha512> state;

  void update(hbs::byte_view data) { state.update(data); }
  void finish(hbs::byte_span out) { state.finish(out); }
};

using new_scheme = hbs::basic_lms<sha512_cut_short, 32, 5, 4>;  // n, height, w

/// Signs as one scheme, and verifies as another.
template <class Signing, class Verifying>
hbs::verdict round_trip() {
  const hbs::tree_cache<Signing, hbs::recompute> no_cache;
  const hbs::bytes<48> test_seed{};  // A real key comes from generate_key.
  auto key = hbs::key_from_seed(Signing::params, no_cache, test_seed);
  if (!key) return hbs::verdict::invalid;
  hbs::signer signer(std::move(*key), hbs::volatile_store({0, 1}), no_cache);
  hbs::bytes<Signing::signature_size> signature;
  if (!signer.sign(hbs::bytes_of("hello"), signature)) return hbs::verdict::invalid;
  return hbs::verify<Verifying>(signer.public_key(), hbs::bytes_of("hello"), signature);
}

}  // namespace

int main() {
  const bool as_described = round_trip<on_my_sha256, standard>() == hbs::verdict::valid &&
                            round_trip<new_scheme, new_scheme>() == hbs::verdict::valid &&
                            round_trip<new_scheme, standard>() == hbs::verdict::wrong_key_type;
  return as_described ? 0 : 1;
}
