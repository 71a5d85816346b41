// Every hash input of LMS (RFC 8554 sections 4.3, 4.5 and 5.3, and appendix A).
#pragma once

#include "hbs/engine/tree_hasher.hpp"
#include "hbs/hash/hasher.hpp"
#include "hbs/lms/codes.hpp"
#include "hbs/policy/compression.hpp"
#include "hbs/policy/tweak.hpp"

namespace hbs::inline HBS_ISA::detail {

struct lms_linking;

/// For the tree with identifier I. An address is the prefix itself.
template <class Context, std::size_t N>
class lms_inputs {
  static constexpr std::uint32_t d_pblc = 0x8080;
  static constexpr std::uint32_t d_mesg = 0x8181;
  static constexpr std::uint32_t d_leaf = 0x8282;
  static constexpr std::uint32_t d_intr = 0x8383;

  // Before `hash`, so that the identifier is aligned for the Thumb-2 kernels.
  bytes<lms_id_size> id_;
  [[no_unique_address]] kept_head<Context, lms_id_size> head_;

  template <class Number>
  [[nodiscard]] HBS_INLINE auto separated(Number number, std::uint32_t domain) const {
    return join(borrow(id_), be<4>(number), be<2>(domain));
  }

 public:
  using context = Context;
  using linking = lms_linking;
  using secret_key = bytes<N>;
  static constexpr std::size_t n = N;
  /// A chain's secret is the same hash as step 255 from the seed, and a step's number is cut to one
  /// byte. So steps 255, 256, 257 and so on derive a chain and then walk it.
  static constexpr bool derives_by_a_step = true;

  HBS_INLINE explicit lms_inputs(byte_view identifier)
      : id_(first_bytes<lms_id_size>(identifier)), head_(id_) {}

  [[nodiscard]] const bytes<lms_id_size>& id() const { return id_; }

  HBS_INLINE void set_id(byte_view identifier) {
    id_ = first_bytes<lms_id_size>(identifier);
    head_ = decltype(head_)(id_);
  }

  template <class Number>
  [[nodiscard]] HBS_INLINE auto chain_address(Number q, Number i, Number j) const {
    return join(head_.mark(borrow(id_)), be<4>(q), be<2>(i), be<1>(j));
  }

  template <class Number>
  [[nodiscard]] HBS_INLINE auto ends_address(Number q) const {
    return separated(q, d_pblc);
  }

  template <class Number>
  [[nodiscard]] HBS_INLINE auto node_address(unsigned height, unsigned below, Number index) const {
    return separated(index + (std::uint32_t{1} << (height - below - 1)), d_intr);
  }

  template <class Address>
  HBS_INLINE static Address prefix(const Address& at) {
    return at;
  }

  /// From the one-time public key K to the leaf.
  template <class Node, class Number>
  HBS_INLINE void finish_leaf(Node& node, unsigned height, Number q) {
    hash(node, separated(q + (std::uint32_t{1} << height), d_leaf), node);
  }

  /// x_q[i], and for the three largest i the randomizer and a child tree's secrets.
  template <class Node, class Number>
  void derive(Node& out, const secret_key& seed, Number q, Number i) {
    if constexpr (requires { walk(prefix_tweak{}, q, i, 0xFF, 0x100, out); }) {
      out = seed;
      walk(prefix_tweak{}, q, i, 0xFF, 0x100, out);
    } else {
      hash(out, chain_address(q, i, Number(0xFF)), seed);
    }
  }

  /// A stretch of a chain, for a hash policy that takes those.
  HBS_INLINE void walk(prefix_tweak /*tweak*/, std::uint32_t q, std::uint32_t i, std::uint32_t from,
                       std::uint32_t to, bytes<N>& value)
    requires requires(lms_chain_job job) { Context::lms_chain(job, value); }
  {
    hash.note(Context::lms_chain({id_, q, i, from, to}, value), value);
  }

  /// Stretches of many chains, for a hash policy that takes those.
  void walk_batch(prefix_tweak /*tweak*/, std::uint32_t q, std::uint32_t first,
                  std::span<const chain_stretch> stretches, std::span<bytes<N>> values)
    requires requires(lms_chain_batch batch) { Context::lms_chains(batch, values); }
  {
    hash.note(Context::lms_chains({id_, q, first, stretches}, values), flatten(values));
  }

  /// Starts Q = H(I || u32str(q) || u16str(D_MESG) || C || message).
  template <class Stream, class Randomizer>
  HBS_INLINE void start_message(Stream& message, std::uint32_t q,
                                const Randomizer& randomizer) const {
    message.absorb(separated(q, d_mesg), randomizer);
  }

  hasher<Context> hash;
};

template <class Hash, std::size_t N, class Profile, class Digits = standard_digits>
using lms_tree =
    tree_hasher<lms_inputs<hash_context<Hash, Profile>, N>, prefix_tweak, single_hash, Digits, 1>;

}  // namespace hbs::inline HBS_ISA::detail
