// The shape of a key, as data: a constant for a named set, a variable for one chosen at run time.
#pragma once

#include "hbs/hash/policy.hpp"
#include "hbs/policy/digits.hpp"

namespace hbs {

/// The four signature schemes, each with its own format of keys and signatures.
enum class family : std::uint8_t {
  lms = 1,  ///< Bare LMS of RFC 8554: one tree, without HSS's level count in front.
  hss,      ///< HSS of RFC 8554: 1 to 8 levels of LMS trees.
  xmss,     ///< XMSS of RFC 8391: one tree.
  xmssmt    ///< XMSS^MT of RFC 8391: several layers of XMSS trees.
};

/// Returns the name of a family, such as "hss".
constexpr const char* to_string(family value) {
  switch (value) {
    case family::lms: return "lms";
    case family::hss: return "hss";
    case family::xmss: return "xmss";
    case family::xmssmt: return "xmssmt";
  }
  return "not a family";
}

/// The shape of the trees on one HSS level or XMSS^MT layer.
struct tree_shape {
  hash_id hash = hash_id::unnamed;  ///< The hash function.
  std::uint8_t n = 0;               ///< The bytes in a node.
  std::uint8_t height = 0;          ///< The tree has 2^height one-time keys.
  std::uint8_t digit_bits = 0;      ///< The bits in a digit: RFC 8554's w, log2 of RFC 8391's.

  /// Returns the number of chains in a one-time key, which is p in RFC 8554 and len in RFC 8391. It
  /// is zero unless a digit has 1 to 16 bits.
  [[nodiscard]] HBS_PER_ISA constexpr unsigned chains() const {
    return digit_bits - 1U < 16 ? detail::digit_counts(n, digit_bits).total : 0;
  }
  /// Returns the number of one-time keys in a tree, or zero if that does not fit in 32 bits.
  [[nodiscard]] HBS_PER_ISA constexpr std::uint32_t leaves() const {
    return height < 32 ? std::uint32_t{1} << height : 0;
  }

  /// Compares all members.
  HBS_PER_ISA friend constexpr bool operator==(const tree_shape&, const tree_shape&) = default;
};

/// A parameter set, as data. Get one from a named set's `params`, or from `find_parameters`. Any
/// value is safe to pass to any function. One that is no set gives an error, or a size of zero.
struct parameters {
  static constexpr std::size_t max_levels = 12;  ///< The most levels or layers in any set.

  family scheme{};                             ///< The family of the set.
  std::uint8_t variant = 0;                    ///< Zero for the standard policies.
  std::uint8_t levels = 0;                     ///< The number of HSS levels or XMSS^MT layers.
  std::array<tree_shape, max_levels> trees{};  ///< The shape of each level, from the top.

  /// Returns the sum of the heights of `level` and all levels below it. That many low bits of an
  /// index choose a leaf in those levels. The top level is 0.
  [[nodiscard]] HBS_PER_ISA constexpr unsigned height_from(unsigned level) const {
    unsigned sum = 0;
    for (; level < levels && level < max_levels; ++level) sum += trees[level].height;
    return sum;
  }

  /// Returns how many signatures a key can make. Indexes have 64 bits, so an HSS key with a total
  /// height of 64 or more makes 2^64 - 1.
  [[nodiscard]] HBS_PER_ISA constexpr std::uint64_t capacity() const {
    return height_from(0) < 64 ? std::uint64_t{1} << height_from(0) : ~std::uint64_t{0};
  }

  /// Returns which of the trees on `level` the signature with this index uses.
  [[nodiscard]] HBS_PER_ISA constexpr std::uint64_t tree_at(unsigned level,
                                                            std::uint64_t index) const {
    return height_from(level) < 64 ? index >> height_from(level) : 0;
  }

  /// Returns which leaf of its tree on `level` the signature with this index uses.
  [[nodiscard]] HBS_PER_ISA constexpr std::uint32_t leaf_at(unsigned level,
                                                            std::uint64_t index) const {
    if (level >= max_levels) return 0;
    return static_cast<std::uint32_t>(tree_at(level + 1, index)) & (trees[level].leaves() - 1);
  }

  /// Compares all members.
  HBS_PER_ISA friend constexpr bool operator==(const parameters&, const parameters&) = default;
};

namespace shared_detail {

/// What a checker needs to know of a signature: the shape of its trees, and how many it passes
/// through. An LMS signature passes through one, and has no index of the kind that XMSS has.
struct signature_format {
  tree_shape tree;
  std::uint8_t layers = 1;
  std::uint8_t index_size = 0;
};

}  // namespace shared_detail
}  // namespace hbs

namespace hbs::inline HBS_ISA::detail {

constexpr bool is_lms(family scheme) { return scheme == family::lms || scheme == family::hss; }
constexpr bool is_xmss(family scheme) { return scheme == family::xmss || scheme == family::xmssmt; }

/// The most that any scheme here has.
inline constexpr unsigned max_tree_height = 25;
inline constexpr std::size_t max_node_size = 64;

/// The type code of a set that no registry has, in the range that both RFCs keep for private use.
/// Each field has its own bits, so two such sets differ in code unless both hashes are unnamed.
constexpr std::uint32_t private_code(tree_shape tree, unsigned layers, unsigned variant) {
  return 0xE0000000U | (static_cast<unsigned>(tree.hash) & 0x7FU) << 22U | variant << 16U |
         (tree.n / 8U - 1) << 13U | (tree.digit_bits - 1U) << 9U | layers << 5U | tree.height;
}

}  // namespace hbs::inline HBS_ISA::detail
