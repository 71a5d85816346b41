// Looks through signatures, from any producer, for a one-time key that signed twice.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "hbs/key/key_record.hpp"
#include "hbs/runtime/public_key.hpp"
#include "hbs/runtime/signature_form.hpp"

namespace hbs::inline HBS_ISA {

/// The index of a signature, given as the leaf that it uses at each level. An HSS index can have
/// 200 bits, so it does not fit in an integer.
struct signature_index {
  /// The leaf that a signature uses at one level.
  struct level {
    std::uint32_t leaf;   ///< The number of the leaf in its tree.
    std::uint8_t height;  ///< The height of that tree.

    /// Compares the leaves, and then the heights.
    friend auto operator<=>(const level&, const level&) = default;
  };

  std::vector<level> levels;  ///< The levels, from the top down.

  /// Compares level by level from the top, which puts the indexes of one key in numerical order.
  friend auto operator<=>(const signature_index&, const signature_index&) = default;
};

/// Returns the index as one decimal number.
inline std::string to_string(const signature_index& index) {
  std::string lowest_first = "0";
  for (const signature_index::level& level : index.levels) {
    std::uint64_t carry = level.leaf;
    const auto height = detail::lesser<unsigned>(level.height, 32);  // A leaf has no more bits.
    for (char& digit : lowest_first) {
      carry += static_cast<std::uint64_t>(digit - '0') << height;
      digit = static_cast<char>('0' + carry % 10);
      carry /= 10;
    }
    for (; carry != 0; carry /= 10) lowest_first += static_cast<char>('0' + carry % 10);
  }
  return {lowest_first.rbegin(), lowest_first.rend()};
}

/// Describes a one-time key that signed two or more different things.
struct reuse_finding {
  /// The leaves from the top level down to this one-time key. For a key of the bottom level, that
  /// is the index of the signatures.
  signature_index key;
  bool signs_messages;  ///< True if it signed messages, and false if it signed lower trees.
  /// Whether the verified signatures alone show the reuse. Anyone can make up unverified ones.
  bool verified;
  /// For each thing that it signed, the names of the signatures that show it.
  std::vector<std::vector<std::string>> signatures;
};

/// Collects signatures under one public key, from any producer, and finds each one-time key that
/// signed twice. Call `add` for each signature, and then `findings`.
class reuse_audit {
 public:
  /// Starts an audit of the signatures under `key`.
  explicit reuse_audit(const public_key& key) : key_(key) {}

  /// Adds a raw signature, which the findings will call `name`. It verifies nothing: set `verified`
  /// if you have verified the signature against its message.
  ///
  /// It returns nothing if the signature was added. One that does not have this key's form is left
  /// out, with `verdict::wrong_signature_length`, `verdict::wrong_signature_type`,
  /// `verdict::wrong_level_count` or `verdict::index_out_of_range`. If the public key names no
  /// registered set, it returns `verdict::wrong_key_type`.
  std::optional<verdict> add(const std::string& name, byte_view signature, bool verified) {
    using namespace detail;
    const result<parameters> top = find_parameters(key_);
    if (!top) return verdict::wrong_key_type;
    const form_result form = read_form(*top, signature);
    // An XMSS key fixes the length of its signatures, and an HSS signature states its own.
    if ((form || is_xmss(top->scheme)) &&
        signature.size() != signature_size(form ? form->params : *top))
      return verdict::wrong_signature_length;
    if (!form) return form.error();
    const parameters& set = form->params;
    signature_index index;
    for (unsigned level = 0; level < set.levels; ++level) {
      const tree_shape shape = set.trees[level];
      const level_layout at = layout_of(set, level);
      index.levels.push_back({form->leaves[level], shape.height});
      key_uses& uses = keys_[identity_of(*form, level, signature)];
      if (uses.things.empty()) uses = {index, level + 1 == set.levels, {}};
      // Two one-time signatures by one key are equal if and only if their digests are.
      const byte_view values = signature.subspan(at.values, std::size_t{shape.n} * shape.chains());
      thing& signed_thing = uses.things[tag_of<fast_profile>({}, values)];
      signed_thing.names.push_back(name);
      signed_thing.verified = signed_thing.verified || verified;
    }
    if (highest_ < index) highest_ = index;
    if (verified && highest_verified_ < index) highest_verified_ = index;
    return std::nullopt;
  }

  /// Returns the index that a signature names, or nothing if it does not have this key's form.
  [[nodiscard]] std::optional<signature_index> index_of(byte_view signature) const {
    const result<parameters> top = find_parameters(key_);
    if (!top) return std::nullopt;
    const detail::form_result form = detail::read_form(*top, signature);
    if (!form) return std::nullopt;
    signature_index index;
    for (unsigned level = 0; level < form->params.levels; ++level)
      index.levels.push_back({form->leaves[level], form->params.trees[level].height});
    return index;
  }

  /// Returns each one-time key that signed twice, from the top level down. The list is empty if the
  /// signatures show no reuse.
  [[nodiscard]] std::vector<reuse_finding> findings() const {
    std::vector<reuse_finding> found;
    for (const auto& [identity, uses] : keys_) {
      if (uses.things.size() < 2) continue;
      reuse_finding finding{uses.index, uses.signs_messages, false, {}};
      unsigned proven = 0;
      for (const auto& [digest, one] : uses.things) {
        finding.signatures.push_back(one.names);
        proven += one.verified ? 1 : 0;
      }
      finding.verified = proven >= 2;
      found.push_back(std::move(finding));
    }
    return found;
  }

  /// Returns the highest index of all the signatures that were added, if there are any.
  [[nodiscard]] const std::optional<signature_index>& highest() const { return highest_; }
  /// Returns the highest index of the signatures that were added as verified, if there are any.
  [[nodiscard]] const std::optional<signature_index>& highest_verified() const {
    return highest_verified_;
  }

 private:
  struct thing {
    std::vector<std::string> names;
    bool verified = false;
  };

  struct key_uses {
    signature_index index;
    bool signs_messages = false;
    std::map<detail::record_tag, thing> things;
  };

  /// A level, its tree, and a leaf of that. An HSS tree is known by its public key, wherever it
  /// hangs. An XMSS^MT tree is known by its number in the layer.
  using key_identity =
      std::tuple<unsigned, std::vector<std::uint8_t>, std::uint64_t, std::uint32_t>;

  static key_identity identity_of(const signature_form& form, unsigned level, byte_view signature) {
    using namespace detail;
    const parameters& set = form.params;
    byte_view tree_key;
    std::uint64_t tree = 0;
    if (is_xmss(set.scheme)) {
      tree = set.tree_at(level, reader(signature).number(xmss_format(set).index_size));
    } else if (level > 0) {
      tree_key = signature.first(hss_offset(set, level)).last(lms_key_size(set.trees[level].n));
    }
    return {level, {tree_key.begin(), tree_key.end()}, tree, form.leaves[level]};
  }

  public_key key_;
  std::map<key_identity, key_uses> keys_;
  std::optional<signature_index> highest_;
  std::optional<signature_index> highest_verified_;
};

}  // namespace hbs::inline HBS_ISA
