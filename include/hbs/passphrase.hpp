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

/// What one guess at a passphrase costs. The default is libsodium's "moderate" preset.
struct passphrase_costs {
  std::uint32_t passes = 3;
  std::uint32_t memory_kib = 256 * 1024;
};

/// A key file that asks for more than this is refused before any work is done.
inline constexpr passphrase_costs max_passphrase_costs{10, 1024 * 1024};

}  // namespace hbs

namespace hbs::inline HBS_ISA {

/// The key_cipher for a passphrase, for one thread at a time. It keeps the key that it stretched
/// last, and seals with that one. So making, opening or splitting a key stretches only once.
class passphrase_cipher final : public key_cipher {
 public:
  /// It copies the passphrase, and wipes the copy. `costs` apply only if it seals before it opens.
  explicit passphrase_cipher(std::string_view passphrase, passphrase_costs costs = {})
      : passphrase_(passphrase.begin(), passphrase.end()), costs_(costs) {}
  passphrase_cipher(const passphrase_cipher&) = delete;
  passphrase_cipher(passphrase_cipher&&) = delete;
  passphrase_cipher& operator=(const passphrase_cipher&) = delete;
  passphrase_cipher& operator=(passphrase_cipher&&) = delete;
  ~passphrase_cipher() override { detail::wipe(passphrase_.data(), passphrase_.size()); }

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

  /// How often it has run Argon2id.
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
