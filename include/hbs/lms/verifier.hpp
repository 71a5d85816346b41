// Checks one LMS signature: RFC 8554 algorithms 6, 6a and 4b. lms/parser.hpp has checked the
// lengths and the key's type codes. A comment such as "6a step 3" names an algorithm and its step.
#pragma once

#include "hbs/engine/decision.hpp"
#include "hbs/engine/winternitz.hpp"
#include "hbs/lms/inputs.hpp"

namespace hbs::inline HBS_ISA::detail {

/// A signature_checker.
template <class Tree>
struct lms_checker {
  using node = typename Tree::node;
  using stream = serial_stream<typename Tree::context>;
  static constexpr unsigned layers = 1;

  HBS_INLINE lms_checker(signature_format format, byte_view key)
      : tree(format.tree, key.subspan(8)) {}  // 6 step 2e: I

  template <class Reader>
  HBS_INLINE verdict begin(const std::uint8_t* key, Reader& in, stream& message) {
    q = in.u32();                                                             // 6a step 2a
    if (in.u32() != codes_in(key).ots) return verdict::wrong_signature_type;  // 6a steps 2b, 2c
    if (q >= tree.leaves()) return verdict::index_out_of_range;               // 6a step 2i
    node randomizer;
    in.read(randomizer);                                // 4b step 2d: C
    tree.inputs.start_message(message, q, randomizer);  // 4b step 3: Q
    return undecided;
  }

  HBS_INLINE void finish(stream& message, node& digest) {
    tree.inputs.hash.finish(message, digest);
  }

  template <class Reader>
  HBS_INLINE verdict check(const std::uint8_t* key, node& value, Reader& in) {
    leaf_from_signature(tree, q, value, in);                         // 6a step 3: Kc
    if (!reach_path(key, in)) return verdict::wrong_signature_type;  // 6a steps 2f, 2g
    climb_to_root(tree, value, q, in);                               // 6a step 4: Tc
    return decide(tree, in, value, root_in(key));                    // 6 step 4
  }

  /// Reads the type code between the chain values and the path, and says whether it is the key's.
  template <class Reader>
  HBS_INLINE static bool reach_path(const std::uint8_t* key, Reader& in) {
    return in.u32() == codes_in(key).lms;
  }

  HBS_INLINE static const node& root_in(const std::uint8_t* key) {
    return node_at<Tree::n>(key + 8 + lms_id_size);  // 6 step 2f: T[1]
  }

  // These two are for a batch. An LMS key has only one tree.
  [[nodiscard]] std::uint32_t enter_layer(unsigned /*layer*/) const { return q; }
  static bool same_tree(const lms_checker& /*other*/) { return true; }

  Tree tree;
  std::uint32_t q;
};

}  // namespace hbs::inline HBS_ISA::detail
