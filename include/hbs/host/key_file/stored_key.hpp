// A key as a file holds it: in the clear, or with its seed encrypted.
#pragma once

#include <filesystem>

#include "hbs/host/key_cipher.hpp"
#include "hbs/key/key_record.hpp"

namespace hbs::inline HBS_ISA::detail {

/// Keys and unfinished keys have this version if they are encrypted or require their witness.
inline constexpr std::uint32_t guarded_format_version = 2;

struct stored_key {
  /// If it is encrypted, only the public end of the seed is here, and the rest is zeros.
  key_material key;
  std::uint8_t is_encrypted;
  sealed_seed sealed;
};

/// The associated data of the cipher.
inline bytes<record_size<key_material>> associated_data(const stored_key& encrypted) {
  bytes<record_size<key_material>> context;
  writer out(context);
  write_record(out, encrypted.key);
  return context;
}

inline host_error about_file(const std::filesystem::path& path, const host_error& error) {
  return error ? host_error{error.code, path.string() + ": " + error.message} : error;
}

/// Encrypts the seed, unless `cipher` is null. `path` is for messages.
inline host_error protect(const key_material& key, key_cipher* cipher,
                          const std::filesystem::path& path, stored_key& out) {
  out = {key, 0, {}};
  if (cipher == nullptr) return {};
  out.is_encrypted = 1;
  out.sealed.text = key.seed_bytes;
  const std::size_t public_end = is_lms(key.params.scheme) ? lms_id_size : key.params.trees[0].n;
  wipe(out.key.seed_bytes.data(), key.seed().size() - public_end);
  return about_file(path, cipher->seal(out.sealed, associated_data(out)));
}

/// The only place where a stored seed is decoded.
inline host_error reveal(const stored_key& stored, key_cipher* cipher,
                         const std::filesystem::path& path, key_material& out) {
  out = stored.key;
  if (stored.is_encrypted == 0) return {};
  if (cipher == nullptr) return error_in(path, status::passphrase_needed);
  secret<sealed_seed> opened;
  *opened = stored.sealed;
  if (host_error failed = cipher->open(*opened, associated_data(stored)))
    return about_file(path, failed);
  out.seed_bytes = opened->text;
  return {};
}

}  // namespace hbs::inline HBS_ISA::detail
