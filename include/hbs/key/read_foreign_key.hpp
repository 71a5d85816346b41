// Reads another tool's private key from the contents of a file, told by its content.
#pragma once

#include <optional>

#include "hbs/encoding/read_key.hpp"
#include "hbs/key/bouncy_castle.hpp"

namespace hbs {

/// The formats of private key that can be taken over. Later releases may add values.
enum class foreign_format : std::uint8_t {
  cisco,           ///< The `.prv` file of cisco's hash-sigs.
  xmss_reference,  ///< A key pair of xmss-reference.
  pyhsslms,        ///< A key of pyhsslms 2.
  mcuboot,         ///< An LMS key of MCUboot, in PEM.
  pkcs8,           ///< An HSS key in PKCS #8, as Bouncy Castle writes it.
  wolfboot         ///< A key of wolfBoot, which is that of hash-sigs followed by its public key.
};

/// Returns the format's name as one word, such as "xmss-reference".
constexpr const char* to_string(foreign_format value) {
  switch (value) {
    case foreign_format::cisco: return "cisco";
    case foreign_format::xmss_reference: return "xmss-reference";
    case foreign_format::pyhsslms: return "pyhsslms";
    case foreign_format::mcuboot: return "mcuboot";
    case foreign_format::pkcs8: return "pkcs8";
    case foreign_format::wolfboot: return "wolfboot";
  }
  return "not a format";
}

/// Says why `read_foreign_key` found no key that can be taken over. Later releases may add values.
enum class foreign_problem : std::uint8_t {
  none,             ///< There is no problem.
  unknown_format,   ///< The file is in none of the formats of `foreign_format`.
  damaged,          ///< The file is damaged, or has a layout that is not known.
  exhausted,        ///< All the key's indexes are spent.
  several_keys,     ///< The file holds more than one key.
  encrypted,        ///< The tool that wrote the key must decrypt it first.
  other_algorithm,  ///< It is not an HSS, XMSS or XMSS^MT key.
  mixed_hashes,     ///< The key's levels use different hash functions.
  old_pyhsslms,     ///< It is a key of pyhsslms 1, whose seed would give another key here.
  /// Its lower trees do not follow from its top seed, so signing here would use an upper one-time
  /// key a second time.
  random_lower_trees,
  /// It is an XMSS or XMSS^MT key in PKCS #8. Bouncy Castle, which writes those, derives its
  /// secrets in another way.
  other_derivation,
};

/// Describes the problem in words for a person.
constexpr const char* to_string(foreign_problem value) {
  using enum foreign_problem;
  switch (value) {
    case none: return "ok";
    case unknown_format: return "its format is not one that hbs can take over";
    case damaged: return "it is damaged, or has a layout that hbs does not know";
    case exhausted: return to_string(status::exhausted);
    case several_keys: return to_string(status::several_keys);
    case encrypted: return "it is encrypted, and must first be decrypted by the tool that wrote it";
    case other_algorithm: return "it is not an HSS, XMSS or XMSS^MT key";
    case mixed_hashes: return to_string(status::mixed_hashes);
    case old_pyhsslms:
      return "pyhsslms 1 numbers its chain secrets from 1, so its seed gives another key here";
    case random_lower_trees:
      return "its lower trees do not follow from its top seed, so signing here would use an upper "
             "one-time key a second time";
    case other_derivation:
      return "it is an XMSS key in PKCS #8. Bouncy Castle, which writes those, derives its secrets "
             "in another way";
  }
  return "not a problem";
}

}  // namespace hbs

namespace hbs::inline HBS_ISA {

/// What `read_foreign_key` found in a file.
struct found_foreign_key {
  foreign_key key;        ///< The key, with its next index.
  foreign_format format;  ///< The format that the file has.
};

namespace detail {

using foreign_result = result<found_foreign_key, foreign_problem>;

inline foreign_result found_as(foreign_format format, result<foreign_key> key) {
  if (key) return found_foreign_key{*std::move(key), format};
  return key.error() == status::exhausted ? foreign_problem::exhausted : foreign_problem::damaged;
}

/// The key of one tree, as pyhsslms and MCUboot have it: the two types, SEED, I and the next leaf.
inline foreign_result read_single_tree(decoder in, family scheme, foreign_format format) {
  const std::optional<tree_shape> shape = take_lms_types(in);
  if (!shape || in.size() != shape->n + lms_id_size + 4) return foreign_problem::damaged;
  secret<bytes<32 + lms_id_size>> room;
  const byte_view seed = in.take(shape->n + lms_id_size).read(*room);
  return found_as(format,
                  foreign_key::from_seed({scheme, 0, 1, {{*shape}}}, seed, take_number(in)));
}

inline foreign_result read_pyhsslms(const decoder& file) {
  if (decoder in = file; take_lms_types(in) && in.size() <= 32 + lms_id_size + 4)
    return read_single_tree(file, family::lms, foreign_format::pyhsslms);
  decoder in = file;
  const std::uint64_t levels = take_number(in);
  if (take_number(in) != pyhsslms_2_mark) return foreign_problem::old_pyhsslms;
  if (levels != 1) return foreign_problem::random_lower_trees;
  if (const std::uint64_t size = take_number(in); size != in.size())
    return foreign_problem::damaged;
  return read_single_tree(in, family::hss, foreign_format::pyhsslms);
}

/// The start of the arc under which Bouncy Castle has XMSS and XMSS^MT of any height.
inline constexpr bytes<9> castle_xmss_arc{0x2B, 0x06, 0x01, 0x04, 0x01, 0x81, 0xB0, 0x1A, 0x02};

/// RFC 5958 section 2. The key lies in two OCTET STRINGs, and its public key may follow.
template <class Profile>
foreign_result read_pkcs8(decoder file) {
  auto info = take_der(file, der_sequence);
  if (!info) return foreign_problem::damaged;
  if (!take_der(*info, der_integer)) return foreign_problem::encrypted;
  auto algorithm = take_der(*info, der_sequence);
  const auto oid = algorithm ? take_der(*algorithm, der_oid) : std::nullopt;
  if (!oid) return foreign_problem::other_algorithm;
  if (!oid->is(hss_oid)) {
    return family_of_oid(*oid) || oid->begins_with(castle_xmss_arc)
               ? foreign_problem::other_derivation
               : foreign_problem::other_algorithm;
  }
  auto outer = take_der(*info, der_octet_string);
  const auto inner = outer ? take_der(*outer, der_octet_string) : std::nullopt;
  take_der(*info, der_context_0);  // Attributes
  auto open = take_der(*info, 0x81);
  if (!file.empty())
    return file.peek() == der_sequence ? foreign_problem::several_keys : foreign_problem::damaged;
  castle_key found;
  if (!inner || !info->empty() || !take_castle_key(*inner, found)) return foreign_problem::damaged;
  if (found.next >= found.end) return foreign_problem::exhausted;
  if (!can_sign_with(found.params)) return foreign_problem::mixed_hashes;
  if (!has_derived_trees<Profile>(found)) return foreign_problem::random_lower_trees;

  auto key = foreign_key::from_seed(found.params, found.top_seed(), found.next);
  if (key) key->end_at(found.end);
  if (key && open) {
    bytes<max_public_key_size> room;
    open->next();  // The count of unused bits.
    key->expect({family::hss, open->read(room)});
  }
  return found_as(foreign_format::pkcs8, std::move(key));
}

template <class Profile>
foreign_result read_foreign_bytes(const decoder& file) {
  const private_format format = private_format_of(file);
  if (format == private_format::pyhsslms) return read_pyhsslms(file);
  if (format == private_format::der) return read_pkcs8<Profile>(file);
  secret<bytes<4 * max_public_key_size>> room;  // Traversal state may follow, and is not needed.
  const byte_view start = decoder(file).read(*room);
  if (format == private_format::wolfboot) {
    result<foreign_key> key = foreign_key::from_cisco(start.first(cisco_key_size));
    if (key) key->expect({family::hss, start.subspan(cisco_key_size)});
    return found_as(foreign_format::wolfboot, std::move(key));
  }
  if (format == private_format::xmss_reference)
    return found_as(foreign_format::xmss_reference, foreign_key::from_xmss_reference(start));
  // hash-sigs overwrites a key that is spent, which then has no form.
  result<foreign_key> key = foreign_key::from_cisco(start);
  if (format != private_format::cisco && key.error() != status::exhausted)
    return foreign_problem::unknown_format;
  return found_as(foreign_format::cisco, std::move(key));
}

template <class Profile>
foreign_result read_foreign_pem(const text_view& text) {
  std::optional<pem_block> only;
  for (text_view rest = text; const auto block = take_pem(rest);) {
    if (!block->label.has("PRIVATE")) continue;
    if (only) return foreign_problem::several_keys;
    only = block;
  }
  if (!only) return foreign_problem::unknown_format;
  if (only->label.has("ENCRYPTED")) return foreign_problem::encrypted;
  if (only->label.has("RSA") || only->label.has("EC ") || only->label.has("SSH"))
    return foreign_problem::other_algorithm;
  if (!only->contents) return foreign_problem::damaged;
  return only->label.has("MCUBOOT")
             ? read_single_tree(*only->contents, family::lms, foreign_format::mcuboot)
             : read_pkcs8<Profile>(*only->contents);
}

}  // namespace detail

/// Reads another tool's private key from the contents of a file, and tells the format from those
/// contents. It takes keys of hash-sigs, xmss-reference, pyhsslms 2, MCUboot, Bouncy Castle and
/// wolfBoot, in binary, hex, base64 or PEM.
///
/// A public key in the same file becomes the key's `expected()` one. The error is a
/// `foreign_problem`.
template <profile Profile = small_profile>
result<found_foreign_key, foreign_problem> read_foreign_key(byte_view file) {
  using namespace detail;
  const text_view text(file);
  if (!text.is_text()) return read_foreign_bytes<Profile>(decoder(file));
  if (text_view rest = text; !take_pem(rest)) {
    const auto spelled = decode_bare_text(text);
    return read_foreign_bytes<Profile>(spelled ? spelled->contents : decoder(file));
  }
  foreign_result found = read_foreign_pem<Profile>(text);
  if (!found || found->key.expected()) return found;
  const result<public_key> beside = read_public_key(file);
  if (beside) found->key.expect(*beside);
  if (!beside && beside.error() != status::private_key_given) {
    found.fail(beside.error() == status::several_keys ? foreign_problem::several_keys
                                                      : foreign_problem::damaged);
  }
  return found;
}

}  // namespace hbs::inline HBS_ISA
