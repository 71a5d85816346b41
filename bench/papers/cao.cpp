// Counts the hashing of XMSS on one SHA-256 core, for the comparison with Cao et al.

#include <algorithm>
#include <array>
#include <cstdint>
#include <hbs/experimental.hpp>
#include <hbs/hbs.hpp>
#include <limits>
#include <utility>
#include <vector>

#include "support.hpp"

namespace papers {
namespace {

namespace detail = hbs::detail;

constexpr const char* usage = R"(usage: hbs_cao VERB NUMBERS
  units W              the cost of a leaf and of a parent, at W bits a digit (2 or 4)
  bds W H BUILT COUNT  a key's first signatures, with 2^BUILT of its 2^H leaves built
  traversals STRIDE    every signature of a key; for recompute, one in STRIDE
  share W H PASSES     the time of BDS, with and without the compression function
)";

using counted = hbs::experimental::counting<hbs::sha256>;
using hbs::experimental::hash_counts;
using node = hbs::bytes<32>;
using paper_bds = hbs::bds<2>;

template <unsigned W, unsigned Height, class Hash = counted>
using xmss = hbs::basic_xmss<Hash, 32, Height, 1, hbs::bitmask_tweak, hbs::l_tree, W>;

template <unsigned W, class Hash = counted>
using tree_of = detail::xmss_tree<Hash, 32, hbs::default_profile, W>;

template <class Run>
hash_counts cost_of(const Run& run) {
  counted::counts = {};
  run();
  return counted::counts;
}

/// The first tree of a key whose seed is fixed, with the height as data.
template <class Tree>
detail::keyed_tree<Tree> open_tree(unsigned w, unsigned height) {
  hbs::parameters params = hbs::xmss_sha2_10_256::params;
  params.trees[0].digit_bits = static_cast<std::uint8_t>(w);
  params.trees[0].height = static_cast<std::uint8_t>(height);
  return detail::xmss_linking::derive_tree<Tree>(params, seeded_bytes(1).next<96>(), 0, 0);
}

template <unsigned W>
void print_units() {
  using tree = tree_of<W>;
  using compressor = typename detail::leaf_hasher<tree, detail::one_lane>::compressor;
  auto at = open_tree<tree>(W, 10);
  node value{};
  const hash_counts leaf = cost_of([&] { detail::make_leaves(at.tree, *at.key, 0, {&value, 1}); });
  const hash_counts parent = cost_of([&] { detail::climb(at.tree, value, 0, 0, node{}); });
  const hash_counts step = cost_of([&] { at.tree.walk(0, 0, 0, 1, value); });
  const hash_counts open = cost_of([] { open_tree<tree>(W, 10); });
  print_row("chains,l_tree_bytes,leaf_blocks,parent_blocks,step_blocks,open_blocks");
  print_row(at.tree.chains, sizeof(compressor), leaf.blocks, parent.blocks, step.blocks,
            open.blocks);
}

/// Builds only the first 2^built leaves, and puts a placeholder for each sibling above them. The
/// first 2^built signatures then verify under the root that results. They also cost what the whole
/// key's would, because BDS chooses its work by index and never by a node's value.
template <class Scheme>
hbs::private_key graft(hbs::byte_span storage, unsigned built) {
  constexpr hbs::tree_shape shape = Scheme::params.trees[0];
  using tree = tree_of<shape.digit_bits>;
  auto at = open_tree<tree>(shape.digit_bits, shape.height);
  paper_bds::state<tree> state(storage, shape.height, 0);
  state.begin();
  std::vector<node> stack(built);
  node root = detail::grow(at, std::span(stack), 0, 1U << built,
                           [&](unsigned height, std::uint32_t index, const node& value) {
                             state.keep(height, index, value);
                           });
  for (unsigned height = built; height < shape.height; ++height) {
    state.keep(height, 1, node{});
    detail::climb(at.tree, root, 0, height, node{});
  }
  hbs::private_key key(detail::blank_key{});
  detail::key_material& material = detail::key_access::of(key);
  material.params = Scheme::params;
  detail::copy(seeded_bytes(1).next<96>(), hbs::byte_span(material.seed_bytes).first(96));
  detail::copy(root, hbs::byte_span(material.root_bytes).first(root.size()));
  return key;
}

template <class Scheme, class Traversal>
hbs::private_key whole_key(hbs::tree_cache<Scheme, Traversal> cache) {
  auto key = hbs::key_from_seed(Scheme::params, cache, seeded_bytes(1).next<96>());
  require(static_cast<bool>(key), "key generation failed");
  return std::move(*key);
}

struct signature_cost {
  std::uint64_t sign_blocks;
  std::uint64_t verify_blocks;
};

/// Signs a message that depends only on the index, without the self-check, as the paper does.
template <class Scheme, class Traversal>
signature_cost sign_at(const hbs::private_key& key, hbs::tree_cache<Scheme, Traversal> cache,
                       std::uint32_t index) {
  hbs::private_key copy(detail::blank_key{});
  detail::key_access::of(copy) = detail::key_access::of(key);
  hbs::signer signer(std::move(copy), hbs::volatile_store({index, index + 1}), cache);
  const node message = seeded_bytes(2 + index).next();
  hbs::bytes<Scheme::signature_size> signature;
  const hash_counts signing = cost_of([&] {
    const auto made = signer.sign(message, signature, {.self_check = false});
    require(made && !made->cache_rebuilt, "the traversal did not have the path");
  });
  const hbs::public_key public_key = key.public_key();
  const hash_counts verifying = cost_of([&] {
    require(hbs::verify<Scheme>(public_key.raw(), message, signature) == hbs::verdict::valid,
            "a signature does not verify");
  });
  return {signing.blocks, verifying.blocks};
}

template <unsigned W, unsigned Height>
void print_bds(unsigned built, unsigned count) {
  using scheme = xmss<W, Height>;
  using cache = hbs::tree_cache<scheme, paper_bds>;
  require(built >= 1 && built <= Height && count <= 1U << built, "too few leaves, or too many");
  hbs::bytes<cache::size()> storage{};
  counted::counts = {};
  const hbs::private_key key =
      built == Height ? whole_key(cache(storage)) : graft<scheme>(storage, built);
  const std::uint64_t build_blocks = counted::counts.blocks;
  auto at = open_tree<tree_of<W>>(W, Height);
  print_row("index,traversal_blocks,sign_blocks,verify_blocks,build_blocks");
  for (std::uint32_t index = 0; index < count; ++index) {
    // The signer's own first step, taken here so that it is counted apart.
    const hash_counts seek = cost_of([&] {
      require(paper_bds::state<tree_of<W>>(storage, Height, index).seek(at), "BDS lost its place");
    });
    const signature_cost rest = sign_at(key, cache(storage), index);
    print_row(index, seek.blocks, seek.blocks + rest.sign_blocks, rest.verify_blocks, build_blocks);
  }
}

template <class Traversal>
void print_traversal(const char* name, unsigned stride = 1) {
  using scheme = xmss<4, 10>;
  using cache = hbs::tree_cache<scheme, Traversal>;
  std::vector<std::uint8_t> storage(cache::size());
  const hbs::private_key key = whole_key(cache(storage));
  for (std::uint32_t index = 0; index < scheme::params.capacity(); index += stride) {
    print_row(name, storage.size(), index, sign_at(key, cache(storage), index).sign_blocks);
  }
}

void print_traversals(unsigned stride) {
  require(stride != 0, "the stride must not be zero");
  print_row("traversal,storage_bytes,index,sign_blocks");
  print_traversal<hbs::recompute>("recompute", stride);
  print_traversal<hbs::bds<2>>("bds<2>");
  print_traversal<hbs::bds<4>>("bds<4>");
  print_traversal<hbs::bds<6>>("bds<6>");
  print_traversal<hbs::cached<5>>("cached<5>");
  print_traversal<hbs::cached<0>>("cached<0>");
}

/// SHA-256's compression function, which can be switched off to time everything around it. A clock
/// read at each block would cost about as much as the block.
struct switched_engine {
  static inline bool running = true;

  HBS_NOINLINE static bool compress(std::array<std::uint32_t, 8>& state,
                                    std::span<const std::uint8_t, 64> block) {
    using core = detail::best_sha2_core<detail::sha256_spec, hbs::default_profile>;
    if (running) core::blocks(state, block.data(), 1);
    return true;
  }
};

/// The least time that BDS takes over the paper's second group, indexes 254 to 269. Passes with
/// and without compression take turns, so that noise falls on both.
template <unsigned W>
void print_share(unsigned height, unsigned passes) {
  require(height >= 10 && height <= 20, "the height must be 10 to 20");
  using tree = tree_of<W, hbs::sha256_by_block<switched_engine>>;
  auto at = open_tree<tree>(W, height);
  const auto walk = [&](hbs::byte_span storage, std::uint32_t from, std::uint32_t to) {
    for (; from < to; ++from) {
      require(paper_bds::state<tree>(storage, height, from).seek(at), "BDS lost its place");
    }
  };
  std::vector<std::uint8_t> before(paper_bds::size(32, height));
  paper_bds::state<tree>(before, height, 0).begin();
  switched_engine::running = false;
  walk(before, 0, 254);
  const auto time_group = [&](bool compressing) {
    std::vector<std::uint8_t> storage = before;
    switched_engine::running = compressing;
    return seconds_for([&] { walk(storage, 254, 270); });
  };
  print_row("kernel,seconds,idle_seconds");
  for (const hbs::backend kernel : {hbs::backend::portable, hbs::backend::sha_ni}) {
    if (!hbs::use_backend(kernel)) continue;
    double busy = std::numeric_limits<double>::infinity();
    double idle = busy;
    for (unsigned pass = 0; pass < passes; ++pass) {
      busy = std::min(busy, time_group(true));
      idle = std::min(idle, time_group(false));
    }
    print_row(hbs::to_string(kernel), busy, idle);
  }
}

template <unsigned W>
bool run_at_width(const command& asked) {
  const std::vector<unsigned>& n = asked.numbers;
  if (asked.is("units", 1)) {
    print_units<W>();
  } else if (asked.is("share", 3)) {
    print_share<W>(n[1], n[2]);
  } else if (asked.is("bds", 4) && n[1] == 10) {
    print_bds<W, 10>(n[2], n[3]);
  } else if (asked.is("bds", 4) && n[1] == 16) {
    print_bds<W, 16>(n[2], n[3]);
  } else if (asked.is("bds", 4) && n[1] == 20) {
    print_bds<W, 20>(n[2], n[3]);
  } else {
    return false;
  }
  return true;
}

bool run(const command& asked) {
  if (asked.is("traversals", 1)) {
    print_traversals(asked.numbers[0]);
    return true;
  }
  if (asked.numbers.empty()) return false;
  if (asked.numbers[0] == 2) return run_at_width<2>(asked);
  return asked.numbers[0] == 4 && run_at_width<4>(asked);
}

}  // namespace
}  // namespace papers

int main(int argc, char** argv) {
  return papers::run_program(argc, argv, papers::usage, papers::run);
}
