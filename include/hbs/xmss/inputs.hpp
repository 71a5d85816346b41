// Every hash input of XMSS (RFC 8391 sections 2.5 and 5.1, SP 800-208 sections 5 and 7.2.1).
#pragma once

#include "hbs/engine/tree_hasher.hpp"
#include "hbs/hash/hasher.hpp"
#include "hbs/policy/compression.hpp"
#include "hbs/policy/tweak.hpp"

namespace hbs::inline HBS_ISA::detail {

struct xmss_linking;

/// The start of a keyed hash, toByte(domain) || key. Where that fills whole blocks it is hashed
/// once and kept, which changes no output and saves a third of XMSS's work.
template <class Context, std::size_t PrefixSize, std::size_t N, std::uint32_t Domain>
struct keyed_start {
  HBS_INLINE void set(const bytes<N>& /*key*/) {}
  [[nodiscard]] HBS_INLINE auto part(const bytes<N>& key) const {
    return join(be<PrefixSize>(Domain), borrow(key));
  }
};

template <class Context, std::size_t PrefixSize, std::size_t N, std::uint32_t Domain>
  requires(hasher<Context>::template keeps_midstate<PrefixSize + N>)
struct keyed_start<Context, PrefixSize, N, Domain> {
  HBS_NOINLINE void set(const bytes<N>& key) {
    Context context;
    bytes<PrefixSize> prefix;
    write_part(prefix.data(), be<PrefixSize>(Domain));
    context.update(byte_view(prefix));
    context.update(byte_view(key));
    kept.saved = context.save();
  }
  [[nodiscard]] HBS_INLINE const auto& part(const bytes<N>& /*key*/) const { return kept; }

  midstate<Context, PrefixSize + N> kept;
};

/// The work on the first sixteen bytes of the PRF's ADRS, for each of a tree's three types of
/// address. It is kept only where those bytes start a block.
template <class Context, bool StartsBlock>
struct place_heads {
  HBS_INLINE void set(std::uint32_t /*type*/, const auto& /*place*/, const auto& /*before*/) {}
  [[nodiscard]] HBS_INLINE auto mark(std::uint32_t /*type*/, const auto& place) const {
    return place;
  }
};

template <has_head<16> Context>
struct place_heads<Context, true> {
  HBS_INLINE void set(std::uint32_t type, const auto& place, const auto& before) {
    heads[type] = kept_head<Context, 16>(place, before);
  }
  [[nodiscard]] HBS_INLINE auto mark(std::uint32_t type, const auto& place) const {
    return heads[type].mark(place);
  }

  std::array<kept_head<Context, 16>, 3> heads;
};

/// The words of ADRS that change within a tree, except keyAndMask.
template <class Number>
struct xmss_address {
  std::uint32_t type;
  Number leaf;
  Number chain_or_height;
  Number step_or_index;
};

/// For the tree at `layer` and `tree_index`, under PUB_SEED.
template <class Context, std::size_t N>
class xmss_inputs {
  static constexpr std::size_t prefix_size = N == 24 ? 4 : N;
  static constexpr std::uint32_t domain_f = 0;
  static constexpr std::uint32_t domain_h = 1;
  static constexpr std::uint32_t domain_message = 2;
  static constexpr std::uint32_t domain_prf = 3;
  static constexpr std::uint32_t domain_keygen = 4;
  static constexpr bool walks_chains =
      requires(xmss_chain_job job, bytes<N> value) { Context::xmss_chain(job, value); };
  static constexpr bool walks_from_midstate =
      requires(xmss_chain_job job, bytes<N> value, Context prf) {
        Context::xmss_chain(job, value, prf.save());
      };

 public:
  using context = Context;
  using linking = xmss_linking;
  static constexpr std::size_t n = N;
  static constexpr bool derives_by_a_step = false;

  struct secret_key {
    void set(byte_view sk_seed) {
      copy(sk_seed.first(N), seed);
      start.set(seed);
    }

    bytes<N> seed;
    keyed_start<Context, prefix_size, N, domain_keygen> start;
  };

  HBS_INLINE explicit xmss_inputs(byte_view seed) : pub_seed_(first_bytes<N>(seed)) {
    prf_start_.set(pub_seed_);
  }

  /// Names the tree. It must come before any hash that takes an address.
  HBS_INLINE void move_to(std::uint32_t new_layer, std::uint64_t new_tree) {
    tree_index = new_tree;
    layer = new_layer;
    for (std::uint32_t type = 0; type < 3; ++type)
      heads_.set(type, place(type), prf_start_.part(pub_seed_));
  }

  template <class Number>
  HBS_INLINE static xmss_address<Number> chain_address(Number leaf, Number chain, Number step) {
    return {0, leaf, chain, step};
  }

  template <class Number>
  HBS_INLINE static xmss_address<Number> l_tree_address(Number leaf, Number below, Number index) {
    return {1, leaf, below, index};
  }

  /// For compression by a single hash.
  template <class Number>
  HBS_INLINE static xmss_address<Number> ends_address(Number leaf) {
    return {1, leaf, 0U, 0U};
  }

  template <class Below, class Number>
  HBS_INLINE static xmss_address<Number> node_address(unsigned /*height*/, Below below,
                                                      Number index) {
    return {2, 0U, below, index};
  }

  /// For the prefix tweak.
  template <class Number>
  [[nodiscard]] HBS_INLINE auto prefix(const xmss_address<Number>& at) const {
    return join(borrow(pub_seed_), adrs(place(at.type), at, 0));
  }

  /// For the bitmask tweak, as are the two prefixes below.
  template <class Node, class Number>
  HBS_NOINLINE void prf(Node& out, const xmss_address<Number>& at, std::uint32_t key_and_mask) {
    hash(out, prf_start_.part(pub_seed_),
         adrs(heads_.mark(at.type, place(at.type)), at, key_and_mask));
  }

  HBS_INLINE static auto f_prefix() { return domain_prefix<domain_f>(); }
  HBS_INLINE static auto h_prefix() { return domain_prefix<domain_h>(); }

  /// The compressed one-time public key is the leaf.
  template <class Node, class Number>
  HBS_INLINE void finish_leaf(Node& /*node*/, unsigned /*height*/, Number /*leaf*/) {}

  /// A stretch of a chain, for a hash policy that takes those.
  HBS_INLINE void walk(bitmask_tweak /*tweak*/, std::uint32_t leaf, std::uint32_t chain,
                       std::uint32_t from, std::uint32_t to, bytes<N>& value)
    requires walks_chains || walks_from_midstate
  {
    const xmss_chain_job job{pub_seed_, tree_index, layer, leaf, chain, from, to};
    if constexpr (walks_from_midstate) {
      hash.note(Context::xmss_chain(job, value, prf_start_.kept.saved), value);
    } else {
      hash.note(Context::xmss_chain(job, value), value);
    }
  }

  /// Stretches of many chains, for a hash policy that takes those.
  void walk_batch(bitmask_tweak /*tweak*/, std::uint32_t leaf, std::uint32_t first,
                  std::span<const chain_stretch> stretches, std::span<bytes<N>> values)
    requires requires(xmss_chain_batch batch) { Context::xmss_chains(batch, values); }
  {
    const xmss_chain_batch batch{pub_seed_, tree_index, layer, leaf, first, stretches};
    hash.note(Context::xmss_chains(batch, values), flatten(values));
  }

  /// PRF_keygen.
  template <class Node, class Number>
  HBS_NOINLINE void derive(Node& out, const secret_key& key, Number leaf, Number chain) {
    hash(out, key.start.part(key.seed), prefix(chain_address(leaf, chain, Number(0))));
  }

  /// r = PRF(SK_PRF, toByte(idx_sig, 32)). The index takes 32 bytes whatever n is.
  void randomizer(bytes<N>& out, const bytes<N>& sk_prf, std::uint64_t index) {
    hash(out, be<prefix_size>(domain_prf), sk_prf, be<32>(index));
  }

  /// Starts M' = H_msg(r || root || toByte(idx_sig, n), M).
  template <class Stream, class Randomizer>
  HBS_INLINE static void start_message(Stream& message, const Randomizer& r, const bytes<N>& root,
                                       std::uint64_t index) {
    message.absorb(be<prefix_size>(domain_message), r, root, be<N>(index));
  }

  std::uint64_t tree_index = 0;
  std::uint32_t layer = 0;
  hasher<Context> hash;

 private:
  template <std::uint32_t Domain>
  HBS_INLINE static auto domain_prefix() {
    static constexpr kept_head<Context, prefix_size> head(be<prefix_size>(Domain));
    return head.mark(be<prefix_size>(Domain));
  }

  /// The start of ADRS.
  [[nodiscard]] HBS_INLINE auto place(std::uint32_t type) const {
    return join(be<4>(layer), be<8>(tree_index), be<4>(type));
  }

  template <class Place, class Number>
  HBS_INLINE static auto adrs(const Place& place, const xmss_address<Number>& at,
                              std::uint32_t key_and_mask) {
    return join(place, be<4>(at.leaf), be<4>(at.chain_or_height), be<4>(at.step_or_index),
                be<4>(key_and_mask));
  }

  bytes<N> pub_seed_;
  [[no_unique_address]] keyed_start<Context, prefix_size, N, domain_prf> prf_start_;
  [[no_unique_address]] place_heads<
      Context, hasher<Context>::template keeps_midstate<prefix_size + N>> heads_;
};

template <class Hash, std::size_t N, class Profile, unsigned DigitBits = 4,
          class Tweak = bitmask_tweak, class Compression = l_tree, class Digits = standard_digits>
using xmss_tree =
    tree_hasher<xmss_inputs<hash_context<Hash, Profile>, N>, Tweak, Compression, Digits, DigitBits>;

}  // namespace hbs::inline HBS_ISA::detail
