// Tells a private key by its content, so that none is ever printed, overwritten or taken for a
// public one.
#pragma once

#include <optional>

#include "hbs/base/secret.hpp"
#include "hbs/encoding/pem.hpp"
#include "hbs/encoding/x509.hpp"

namespace hbs::inline HBS_ISA {

/// Which tool's private key a file holds. Later releases may add values.
enum class private_format : std::uint8_t {
  none,            ///< The file holds no private key that can be recognised. A bare seed cannot be.
  hbs,             ///< A key of this library.
  unfinished,      ///< A key of this library whose generation has not finished.
  cisco,           ///< The `.prv` file of cisco's hash-sigs.
  xmss_reference,  ///< The secret key of xmss-reference, with or without its public key in front.
  wolfboot,        ///< wolfBoot's LMS key: a key in cisco's format, and then its public key.
  pyhsslms,        ///< An LMS or HSS key of pyhsslms.
  go_xmssmt,       ///< A key of go-xmssmt.
  der,             ///< A private key of any algorithm in DER, such as PKCS #8.
  pem,             ///< A PEM block with PRIVATE in its label, of any algorithm.
};

/// Returns the words that follow "a private key" in a message, such as "of wolfBoot".
constexpr const char* to_string(private_format format) {
  switch (format) {
    case private_format::hbs: return "of hbs";
    case private_format::unfinished: return "that hbs has not finished";
    case private_format::cisco: return "of cisco's hash-sigs";
    case private_format::xmss_reference: return "of xmss-reference";
    case private_format::wolfboot: return "of wolfBoot";
    case private_format::pyhsslms: return "of pyhsslms";
    case private_format::go_xmssmt: return "of go-xmssmt";
    case private_format::der: return "in DER";
    case private_format::pem: return "in PEM";
    default: return "of no known kind";
  }
}

namespace detail {

// The starts of our own key files. The high bit, the line ends and the ^Z reveal a transfer in text
// mode.
inline constexpr bytes<8> key_magic{0x89, 'H', 'B', 'K', '\r', '\n', 0x1A, '\n'};
inline constexpr bytes<8> partial_magic{0x89, 'H', 'B', 'P', '\r', '\n', 0x1A, '\n'};
inline constexpr bytes<8> go_xmssmt_magic{0x40, 0x89, 0x43, 0x0A, 0x5C, 0xED, 0x68, 0x44};
inline constexpr std::uint32_t pyhsslms_2_mark = 0x11111111;

// cisco's hash-sigs: the next index (8 bytes), a byte for each of eight levels, SEED and I.
inline constexpr std::size_t cisco_key_size = 64;
inline constexpr std::uint8_t cisco_unused = 0xFF;

constexpr byte_view cisco_levels(byte_view key) { return key.subspan(8, max_hss_levels); }
constexpr std::optional<tree_shape> cisco_level(std::uint8_t types) {
  return registered_lms({unsigned{types} >> 4U, types & 15U});
}

/// xmss-reference: the type code, the next index, SK_SEED, SK_PRF, root and PUB_SEED.
constexpr std::size_t xmss_reference_secret_size(const parameters& set) {
  return std::size_t{4} + xmss_format(set).index_size + std::size_t{4} * set.trees[0].n;
}

// In the functions below, `start` is the first bytes of a file of `size` bytes.

inline bool starts_with_cisco_key(byte_view start) {
  if (start.size() < cisco_key_size || !cisco_level(cisco_levels(start).front())) return false;
  bool every_level = true;
  for (const std::uint8_t types : cisco_levels(start))
    every_level = every_level && cisco_level(types);
  return every_level || cisco_levels(start).back() == cisco_unused;
}

/// With or without its public key in front.
inline bool is_xmss_reference_key(byte_view start, std::size_t size) {
  for (const family scheme : {family::xmss, family::xmssmt}) {
    const auto set = parameters_at(scheme, start);
    if (!set) continue;
    const std::size_t open = public_key_size(*set);
    const std::size_t hidden = xmss_reference_secret_size(*set);
    if (size == hidden) return true;
    if (size < open + hidden || !begins_with(start.subspan(open), start.first(4))) continue;
    // A row of public keys also repeats the type code, and does so again after the second key.
    if (size % open != 0 || !begins_with(start.subspan(2 * open), start.first(4))) return true;
  }
  return false;
}

/// The key of one tree is the two type codes, SEED, I and the next leaf. For HSS, version 1 puts
/// the levels and the signatures left in front of it. Version 2 puts the levels, a mark and a
/// length there, and the lower trees behind.
inline bool is_pyhsslms_key(byte_view start, std::size_t size) {
  const auto word = [&](std::size_t at) {
    return at + 4 <= start.size() ? load_be<std::uint32_t>(&start[at]) : ~std::uint32_t{0};
  };
  const auto end_of_tree = [&](std::size_t at) {
    const auto tree = registered_lms({word(at), word(at + 4)});
    const std::size_t leaf_at = tree ? at + lms_key_size(tree->n) : 0;
    return tree && word(leaf_at) <= tree->leaves() ? std::optional(leaf_at + 4) : std::nullopt;
  };
  const bool has_levels = word(0) >= 1 && word(0) <= max_hss_levels;
  return end_of_tree(0) == size ||
         (has_levels &&
          (end_of_tree(8) == size || (word(4) == pyhsslms_2_mark && end_of_tree(12))));
}

inline private_format private_format_of(decoder in) {
  const std::size_t size = in.size();
  decoder outer = in;
  if (const auto contents = take_der(outer, der_sequence);
      contents && unwrap_key(*contents).error() == status::private_key_given) {
    return private_format::der;
  }
  secret<bytes<2 * max_public_key_size + 4>> room;
  const byte_view start = in.read(*room);
  if (begins_with(start, key_magic)) return private_format::hbs;
  if (begins_with(start, partial_magic)) return private_format::unfinished;
  if (begins_with(start, go_xmssmt_magic)) return private_format::go_xmssmt;
  if (is_pyhsslms_key(start, size)) return private_format::pyhsslms;
  if (starts_with_cisco_key(start)) {
    if (size == cisco_key_size) return private_format::cisco;
    if (parameters_of(family::hss, start.subspan(cisco_key_size))) return private_format::wolfboot;
  }
  return is_xmss_reference_key(start, size) ? private_format::xmss_reference : private_format::none;
}

/// The private key that a file holds, in binary, hex, base64 or PEM, whatever else it holds. A bare
/// seed has no form, and so cannot be told.
inline private_format private_format_of(byte_view file) {
  const private_format binary = private_format_of(decoder(file));
  const text_view text(file);
  if (binary != private_format::none || !text.is_text()) return binary;
  for (text_view rest = text; const auto block = take_pem(rest);) {
    if (block->label.has("PRIVATE")) return private_format::pem;
  }
  const auto spelled = decode_bare_text(text);
  return spelled ? private_format_of(spelled->contents) : private_format::none;
}

}  // namespace detail
}  // namespace hbs::inline HBS_ISA
