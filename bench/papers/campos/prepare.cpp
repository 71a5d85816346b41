// hbs_campos FOLDER SAMPLES: for each design, hash and shape, writes signatures for the firmware to
// verify, and prints the signature's size and the hash blocks of key generation as CSV.
//
// The signatures come from the tests' plain implementation, so the firmware is checked against it.

#include <cstdint>
#include <exception>
#include <fstream>
#include <iostream>
#include <stdexcept>
#include <string>
#include <tuple>
#include <vector>

#include "designs.hpp"
#include "support/plain.hpp"

namespace campos {
namespace {

struct request {
  std::string folder;
  unsigned samples;
};

struct suite {
  std::string design;
  std::string hash;
  std::string plain_hash;
};

plain::signed_message sign_plainly(const suite& of, const hbs::parameters& params,
                                   std::uint64_t index, test::view message) {
  const hbs::tree_shape tree = params.trees[0];
  const test::view own_seed = test::view(seed).first(seed_size(params));
  if (params.scheme == hbs::family::hss) {
    const hbs::detail::lms_codes codes = hbs::detail::lms_codes_of(tree, params.variant);
    const plain::lms_set level{of.plain_hash,   tree.n,    tree.height,
                               tree.digit_bits, codes.lms, codes.ots};
    return plain::sign_hss(std::vector(params.levels, level), own_seed, index, message,
                           plain::paths::invented);
  }
  const bool robust = of.design == "robust";
  const plain::xmss_set set{of.plain_hash,
                            tree.n,
                            params.height_from(0),
                            params.levels,
                            hbs::detail::xmss_code_of(params),
                            tree.digit_bits,
                            robust,
                            robust};
  return plain::sign_xmss(set, own_seed, index, message, plain::paths::invented);
}

/// In the layout of `sample`.
void write_samples(const request& wanted, const suite& of, unsigned shape,
                   const hbs::parameters& params) {
  using test::operator+;
  const std::string path =
      wanted.folder + "/" + of.design + "_" + of.hash + "_" + std::to_string(shape) + ".bin";
  std::ofstream file(path, std::ios::binary);
  test::seeded random;
  for (unsigned i = 0; i < wanted.samples; ++i) {
    const test::blob message = random.bytes(32);
    const auto made = sign_plainly(of, params, random.below(params.capacity()), message);
    test::blob record = made.public_key + message + made.signature;
    record.resize((record.size() + 3) / 4 * 4);
    file.write(reinterpret_cast<const char*>(record.data()), std::ssize(record));
  }
  if (!file.flush()) throw std::runtime_error("cannot write " + path);
}

template <class Scheme, class Counter>
ex::hash_counts count_keygen(const hbs::parameters& params, std::uint8_t height) {
  Counter::counts = {};
  if (!hbs::key_from_seed<hbs::small_profile>(with_tree_height(params, height),
                                              hbs::tree_cache<up_to<Scheme>, hbs::recompute>(),
                                              test::view(seed).first(seed_size(params)))) {
    throw std::runtime_error("key generation failed");
  }
  return Counter::counts;
}

/// `Counted` is the design's first shape, on `Counter`. Counts rise exactly in step with the
/// leaves, so two small trees give those of any.
template <class Shapes, class Counted, class Counter>
void prepare(const request& wanted, const suite& of) {
  unsigned shape = 0;
  const auto one_shape = [&](const hbs::parameters& params) {
    write_samples(wanted, of, shape, params);
    const ex::hash_counts two = count_keygen<Counted, Counter>(params, 1);
    const ex::hash_counts four = count_keygen<Counted, Counter>(params, 2);
    const std::uint64_t pairs = params.trees[0].leaves() / 2 - 1;
    std::cout << of.design << ',' << of.hash << ',' << shape++ << ',' << signature_size(params)
              << ',' << two.calls + pairs * (four.calls - two.calls) << ','
              << two.blocks + pairs * (four.blocks - two.blocks) << '\n';
  };
  std::apply([&](auto... scheme) { (one_shape(scheme.params), ...); }, Shapes{});
}

template <template <class> class Design, class Hash, class Inner = Hash>
void prepare(const request& wanted, const suite& of) {
  using counter = ex::counting<Inner>;
  prepare<Design<Hash>, std::tuple_element_t<0, Design<counter>>, counter>(wanted, of);
}

template <class Hash>
void prepare_hash(const request& wanted, const std::string& name, const std::string& plain_name,
                  const std::string& plain_name_for_pre) {
  prepare<robust, Hash>(wanted, {"robust", name, plain_name});
  prepare<simple, Hash>(wanted, {"simple", name, plain_name});
  if (!plain_name_for_pre.empty()) {
    prepare<pre, Hash, typename hbs::detail::for_midstate<Hash>::type>(
        wanted, {"pre", name, plain_name_for_pre});
  }
  prepare<lms16, Hash>(wanted, {"lms16", name, plain_name});
  prepare<lms256, Hash>(wanted, {"lms256", name, plain_name});
}

}  // namespace
}  // namespace campos

int main(int argc, char** argv) try {
  using namespace campos;
  if (argc != 3) throw std::runtime_error("usage: hbs_campos FOLDER SAMPLES");
  const request wanted{argv[1], static_cast<unsigned>(std::stoul(argv[2]))};
  std::cout << "design,hash,shape,signature_size,calls,blocks\n";
  prepare_hash<gimli>(wanted, "gimli", "gimli/", "gimli/");
  prepare_hash<keccak22>(wanted, "keccak22", "keccak/22/68", "keccak/22/64");
  prepare_hash<keccak12>(wanted, "keccak12", "keccak/12/68", "keccak/12/64");
  prepare_hash<shake256>(wanted, "shake256", "SHAKE256", "");
  prepare_hash<sha256>(wanted, "sha256", "SHA256", "SHA256");
} catch (const std::exception& error) {
  std::cerr << "hbs_campos: " << error.what() << '\n';
  return 1;
}
