// The two halves of a verification, and the one routine that drives the second.
//
// A parser checks all that needs no message, and returns what it found. A checker then hashes the
// message, and follows the signature from that digest to the root.
#pragma once

#include "hbs/base/cursor.hpp"
#include "hbs/base/function_ref.hpp"
#include "hbs/engine/decision.hpp"

namespace hbs::inline HBS_ISA {

/// A callback that takes the next piece of a message.
using message_sink = function_ref<void(byte_view piece)>;

/// A callback that passes a whole message to the sink, in pieces of any size. It returns false if
/// it could not read the message.
using message_feed = function_ref<bool(message_sink sink)>;

namespace detail {

/// Checks a signature against the key of one tree, or of one XMSS^MT hypertree. The lengths of
/// both, and the key's type codes, are known to be right.
template <class T, class Reader>
concept signature_checker = requires(T checker, const std::uint8_t* key, Reader& in,
                                     typename T::stream& message, typename T::node& digest) {
  T(signature_format{}, byte_view{});
  // Reads the signature's first fields, and hashes all that comes before the message.
  { checker.begin(key, in, message) } -> std::same_as<verdict>;
  message.update(byte_view{});
  checker.finish(message, digest);
  // Reads the rest of the signature, and gives the verdict.
  { checker.check(key, digest, in) } -> std::same_as<verdict>;
};

/// What a parser returns. If it found no problem, the rest is what its checker needs.
struct parsed_signature {
  verdict problem;
  signature_format format{};
  // NOLINTNEXTLINE(readability-redundant-member-init): it lets a refusal leave this out
  byte_view key{};  ///< It lies in the caller's public key or in the parser.
};

/// Checks type codes and lengths, and for HSS the upper levels. It leaves `in` where its `checker`
/// starts.
template <class T, class Scheme, class Reader>
concept signature_parser =
    signature_checker<typename T::checker, Reader> && requires(T parser, Scheme scheme, Reader in) {
      { parser.parse(scheme, byte_view{}, in) } -> std::same_as<parsed_signature>;
    };

/// Stands for a message that cannot be read again, and of which only the digest is known.
struct known_digest {
  byte_view digest;
};

/// Hashes a byte_view, a message_feed or a byte_source. Returns false if it could not be read.
template <class Stream, class Message>
HBS_INLINE bool absorb_message(Stream& stream, Message& message) {
  if constexpr (byte_source<Message&>) {
    bytes<128> buffer;
    const std::size_t size = message.size();
    for (std::size_t at = 0; at < size;) {
      const byte_span piece = byte_span(buffer).first(lesser(buffer.size(), size - at));
      if (!message.read(at, piece)) return false;
      stream.update(piece);
      at += piece.size();
    }
  } else if constexpr (std::same_as<Message, const message_feed>) {
    return message([&](byte_view piece) { stream.update(piece); });
  } else if constexpr (!std::same_as<Message, const known_digest>) {
    stream.update(message);
  }
  return true;
}

/// Computes the digest that the one-time key signed. It is not inlined, so that the chains can use
/// the stack that the hash's context took.
template <class Checker, class Reader, class Message>
HBS_NOINLINE verdict hash_message(Checker& checker, const std::uint8_t* key, Reader& in,
                                  Message& message, typename Checker::node& digest) {
  typename Checker::stream stream;
  if (const verdict problem = checker.begin(key, in, stream); problem != undecided) return problem;
  const bool whole = absorb_message(stream, message);
  checker.finish(stream, digest);
  if constexpr (std::same_as<Message, const known_digest>) copy(message.digest, digest);
  return whole ? undecided : verdict::read_failed;
}

/// Gives the verdict on a signature that a parser has passed.
template <class Checker, class Reader, class Message>
  requires signature_checker<Checker, Reader>
HBS_INLINE verdict run_checker(signature_format format, byte_view key, Reader& in,
                               Message& message) {
  Checker checker(format, key);
  typename Checker::node digest;
  const verdict problem = hash_message(checker, key.data(), in, message, digest);
  return problem == undecided ? checker.check(key.data(), digest, in) : problem;
}

}  // namespace detail
}  // namespace hbs::inline HBS_ISA
