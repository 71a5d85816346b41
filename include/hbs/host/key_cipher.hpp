// What a key file asks of a cipher. <hbs/passphrase.hpp> has the one on libsodium.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "hbs/host/error.hpp"

namespace hbs {

/// An encrypted seed, with all that is needed to decrypt it but the passphrase.
struct sealed_seed {
  std::uint32_t passes;      ///< Of Argon2id.
  std::uint32_t memory_kib;  ///< Of Argon2id.
  std::array<std::uint8_t, 16> salt;
  std::array<std::uint8_t, 24> nonce;
  std::array<std::uint8_t, 192> text;
  std::array<std::uint8_t, 16> tag;
};

/// Encrypts and decrypts seeds. `context` is the key's public part, which the tag covers too.
struct key_cipher {
  virtual ~key_cipher() = default;
  /// Encrypts `seed.text` in place, and fills in the other fields.
  virtual host_error seal(sealed_seed& seed, std::span<const std::uint8_t> context) = 0;
  /// Decrypts `seed.text` in place.
  virtual host_error open(sealed_seed& seed, std::span<const std::uint8_t> context) = 0;
};

}  // namespace hbs
