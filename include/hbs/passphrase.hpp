// Key files under a passphrase, by Argon2id and XChaCha20-Poly1305. It needs libsodium: link
// hbs::passphrase.
#pragma once

#include <sodium.h>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "hbs/base/secret.hpp"
#include "hbs/host/key_cipher.hpp"

namespace hbs {

/// The costs of Argon2id, which an attacker pays for each guess at a passphrase. The default is
/// libsodium's "moderate" preset.
struct passphrase_costs {
  std::uint32_t passes = 3;  ///< How many passes it makes over its memory. The least is 1.
  std::uint32_t memory_kib = 256 * 1024;  ///< How much memory it uses, in KiB. The least is 8.
};

/// The highest costs that are allowed. A key file that asks for more is refused before any work is
/// done.
inline constexpr passphrase_costs max_passphrase_costs{10, 1024 * 1024};

}  // namespace hbs

namespace hbs::inline HBS_ISA {

/// The `key_cipher` that protects a key file with a passphrase, by Argon2id and XChaCha20-Poly1305.
/// It is in `<hbs/passphrase.hpp>`, and needs libsodium. Use it from one thread at a time.
///
/// It keeps the last encryption key that Argon2id gave, and seals with that one. So making, opening
/// or splitting a key runs Argon2id only once. Both `seal` and `open` can give:
///
/// - `status::passphrase_needed`: the passphrase is empty.
/// - `status::bad_passphrase_costs`: the costs are too low, or above `max_passphrase_costs`.
/// - `status::out_of_memory`: there is not enough memory for Argon2id.
/// - `status::random_failed`: libsodium could not start.
class passphrase_cipher final : public key_cipher {
 public:
  /// Copies the passphrase, and wipes that copy when it is destroyed. `costs` apply to what it
  /// seals. But once it has opened a seed, it seals with that seed's salt and costs instead.
  explicit passphrase_cipher(std::string_view passphrase, passphrase_costs costs = {})
      : passphrase_(passphrase.begin(), passphrase.end()), costs_(costs) {}
  passphrase_cipher(const passphrase_cipher&) = delete;
  passphrase_cipher(passphrase_cipher&&) = delete;
  passphrase_cipher& operator=(const passphrase_cipher&) = delete;
  passphrase_cipher& operator=(passphrase_cipher&&) = delete;
  /// Wipes the passphrase and the encryption key.
  ~passphrase_cipher() override { detail::wipe(passphrase_.data(), passphrase_.size()); }

  /// Encrypts `seed.text` in place under a new nonce, and fills in the other fields. The errors are
  /// listed under `passphrase_cipher`.
  host_error seal(sealed_seed& seed, byte_view context) override {
    if (host_error failed = start()) return failed;
    if (!salt_) {
      bytes<crypto_pwhash_SALTBYTES> fresh;
      ::randombytes_buf(fresh.data(), fresh.size());
      if (host_error failed = stretch(fresh, costs_)) return failed;
    }
    seed.passes = stretched_with_.passes;
    seed.memory_kib = stretched_with_.memory_kib;
    seed.salt = *salt_;  // NOLINT(bugprone-unchecked-optional-access): `stretch` has set it
    ::randombytes_buf(seed.nonce.data(), seed.nonce.size());
    ::crypto_aead_xchacha20poly1305_ietf_encrypt_detached(
        seed.text.data(), seed.tag.data(), nullptr, seed.text.data(), seed.text.size(),
        context.data(), context.size(), nullptr, seed.nonce.data(), key_->data());
    detail::wipe_stack<stack_used>();
    return {};
  }

  /// Decrypts `seed.text` in place. Besides the errors listed under `passphrase_cipher`, it gives
  /// `status::wrong_passphrase` if the passphrase is wrong, or if the seed or `context` was
  /// changed.
  host_error open(sealed_seed& seed, byte_view context) override {
    if (host_error failed = start()) return failed;
    const bool is_stretched = salt_ == seed.salt && stretched_with_.passes == seed.passes &&
                              stretched_with_.memory_kib == seed.memory_kib;
    if (!is_stretched) {
      if (host_error failed = stretch(seed.salt, {seed.passes, seed.memory_kib})) return failed;
    }
    const int outcome = ::crypto_aead_xchacha20poly1305_ietf_decrypt_detached(
        seed.text.data(), nullptr, seed.text.data(), seed.text.size(), seed.tag.data(),
        context.data(), context.size(), seed.nonce.data(), key_->data());
    detail::wipe_stack<stack_used>();
    if (outcome == 0) return {};
    salt_.reset();  // The salt and the costs of a stranger's file must not seal anything.
    return detail::plain_error(status::wrong_passphrase);
  }

  /// Returns how many times it has run Argon2id.
  [[nodiscard]] unsigned stretches() const { return stretches_; }

 private:
  static constexpr std::size_t stack_used = 16384;

  [[nodiscard]] host_error start() const {
    if (passphrase_.empty()) return {status::passphrase_needed, "the passphrase is empty"};
    return ::sodium_init() < 0 ? detail::plain_error(status::random_failed) : host_error{};
  }

  static std::string describe(passphrase_costs costs) {
    return std::to_string(costs.passes) + " passes over " +
           (costs.memory_kib % 1024 == 0 ? std::to_string(costs.memory_kib / 1024) + " MiB"
                                         : std::to_string(costs.memory_kib) + " KiB");
  }

  host_error stretch(const bytes<crypto_pwhash_SALTBYTES>& salt, passphrase_costs costs) {
    constexpr passphrase_costs least{1, 8};
    if (costs.passes < least.passes || costs.passes > max_passphrase_costs.passes ||
        costs.memory_kib < least.memory_kib || costs.memory_kib > max_passphrase_costs.memory_kib) {
      return {status::bad_passphrase_costs, "it asks Argon2id for " + describe(costs) +
                                                ", and the limits are " + describe(least) + " to " +
                                                describe(max_passphrase_costs)};
    }
    salt_.reset();
    ++stretches_;
    // With the costs in range, it can fail only for lack of memory.
    if (::crypto_pwhash(key_->data(), key_->size(), passphrase_.data(), passphrase_.size(),
                        salt.data(), costs.passes, std::size_t{1024} * costs.memory_kib,
                        crypto_pwhash_ALG_ARGON2ID13) != 0) {
      return {status::out_of_memory,
              "there is not enough memory for Argon2id, which makes " + describe(costs)};
    }
    salt_ = salt;
    stretched_with_ = costs;
    return {};
  }

  std::vector<char> passphrase_;
  passphrase_costs costs_;
  passphrase_costs stretched_with_;
  std::optional<bytes<crypto_pwhash_SALTBYTES>> salt_;  ///< Set while `key_` is good.
  detail::secret<bytes<crypto_aead_xchacha20poly1305_ietf_KEYBYTES>> key_;
  unsigned stretches_ = 0;
};

}  // namespace hbs::inline HBS_ISA
