// What a key file asks of a cipher. <hbs/passphrase.hpp> has the one on libsodium.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "hbs/host/error.hpp"

namespace hbs {

/// An encrypted seed, with everything but the passphrase that is needed to decrypt it.
struct sealed_seed {
  std::uint32_t passes;                ///< The passes of Argon2id.
  std::uint32_t memory_kib;            ///< The memory of Argon2id, in KiB.
  std::array<std::uint8_t, 16> salt;   ///< The salt of Argon2id.
  std::array<std::uint8_t, 24> nonce;  ///< The cipher's nonce.
  std::array<std::uint8_t, 192> text;  ///< The seed, which is encrypted and decrypted in place.
  std::array<std::uint8_t, 16> tag;    ///< Authenticates `text` and the context.
};

/// The interface through which a key file encrypts and decrypts its seed. `passphrase_cipher`
/// implements it.
///
/// `context` is the key's public part, which the tag must cover too. An error that a cipher returns
/// reaches the caller of the function that was making or opening the key.
struct key_cipher {
  virtual ~key_cipher() = default;
  /// Encrypts `seed.text` in place, and fills in the other fields.
  virtual host_error seal(sealed_seed& seed, std::span<const std::uint8_t> context) = 0;
  /// Checks the tag, and decrypts `seed.text` in place.
  virtual host_error open(sealed_seed& seed, std::span<const std::uint8_t> context) = 0;
};

}  // namespace hbs
