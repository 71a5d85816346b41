// Tweak policies: how a hash call is bound to its place in the key.
//
// `inputs` is a family's hash inputs for one tree (lms/inputs.hpp, xmss/inputs.hpp), and `at` an
// address that it made. Nodes hold one value, or one for each lane.
#pragma once

#include "hbs/hash/input.hpp"

namespace hbs::inline HBS_ISA {

/// The `tweak_policy` of LMS: `H(prefix || data)`, where the prefix names the key and the address.
struct prefix_tweak {
  /// @cond
  template <class Inputs, class Address, class Node>
  static void step(Inputs& inputs, const Address& at, Node& value) {
    inputs.hash(value, inputs.prefix(at), value);
  }

  template <class Inputs, class Address, class Node>
  static void parent(Inputs& inputs, const Address& at, Node& out, const Node& left,
                     const Node& right) {
    inputs.hash(out, inputs.prefix(at), left, right);
  }

  /// Starts a hash of many nodes.
  template <class Node, class Inputs, class Address, class Stream>
  static void start(Inputs& inputs, const Address& at, Stream& stream) {
    stream.absorb(inputs.prefix(at));
  }

  template <class Inputs, class Address, class Stream, class Node>
  static void append(Inputs& /*inputs*/, const Address& /*at*/, Stream& stream,
                     std::uint32_t /*position*/, const Node& node) {
    stream.absorb(node);
  }
  /// @endcond
};

/// The `tweak_policy` of XMSS: a PRF draws a key and masks from the address. See RFC 8391
/// algorithms 2 and 7.
struct bitmask_tweak {
  /// @cond
  template <class Inputs, class Address, class Node>
  HBS_NOINLINE static void step(Inputs& inputs, const Address& at, Node& value) {
    Node key;
    Node mask;
    inputs.prf(key, at, 0);
    inputs.prf(mask, at, 1);
    inputs.hash(value, Inputs::f_prefix(), key, detail::under_mask(value, mask));
  }

  template <class Inputs, class Address, class Node>
  HBS_NOINLINE static void parent(Inputs& inputs, const Address& at, Node& out, const Node& left,
                                  const Node& right) {
    pads<Node> drawn;
    draw(inputs, at, drawn);
    parent_under(inputs, drawn, out, left, right);
  }

  /// The part of `parent` that needs no child.
  template <class Node>
  struct pads {
    Node key, left, right;
  };

  template <class Inputs, class Address, class Node>
  HBS_INLINE static void draw(Inputs& inputs, const Address& at, pads<Node>& out) {
    inputs.prf(out.key, at, 0);
    inputs.prf(out.left, at, 1);
    inputs.prf(out.right, at, 2);
  }

  template <class Inputs, class Node>
  HBS_INLINE static void parent_under(Inputs& inputs, pads<Node>& drawn, Node& out,
                                      const Node& left, const Node& right) {
    inputs.hash(out, Inputs::h_prefix(), drawn.key, detail::under_mask(left, drawn.left),
                detail::under_mask(right, drawn.right));
  }

  /// Starts a hash of many nodes: `parent`, widened.
  template <class Node, class Inputs, class Address, class Stream>
  static void start(Inputs& inputs, const Address& at, Stream& stream) {
    Node key;
    inputs.prf(key, at, 0);
    stream.absorb(Inputs::h_prefix(), key);
  }

  template <class Inputs, class Address, class Stream, class Node>
  static void append(Inputs& inputs, const Address& at, Stream& stream, std::uint32_t position,
                     const Node& node) {
    Node mask;
    inputs.prf(mask, at, position + 1);
    stream.absorb(detail::under_mask(node, mask));
  }
  /// @endcond
};

/// How a hash call is bound to its place in the key: `prefix_tweak` or `bitmask_tweak`.
template <class T>
concept tweak_policy = std::same_as<T, prefix_tweak> || std::same_as<T, bitmask_tweak>;

}  // namespace hbs::inline HBS_ISA
