// The signer of hbs/c/libhbs.h. No exception leaves these functions.

#include <algorithm>
#include <exception>
#include <memory>
#include <string_view>
#include <utility>

#include "hbs/c/bridge.hpp"
#include "hbs/c/libhbs.h"
#include "hbs/host.hpp"
#if defined(HBS_WITH_SODIUM)
#include "hbs/passphrase.hpp"
#endif

struct hbs_signer {
  hbs::file_signer<> core;
  hbs::public_key key = core.public_key();
};

namespace {

using hbs::detail::is_memory;

hbs_status class_of(hbs::status code) {
  using enum hbs::status;
  switch (code) {
    case ok: return HBS_OK;
    case passphrase_needed:
    case wrong_passphrase: return HBS_ERROR_PASSPHRASE;
    case exhausted:
    case at_minimum: return HBS_ERROR_EXHAUSTED;
    case not_a_key:
    case signer_busy: return HBS_ERROR_ARGUMENT;
    case hash_failed:
    case random_failed:
    case message_unreadable:
    case io_failed:
    case out_of_memory: return HBS_ERROR_SYSTEM;
    default: return HBS_ERROR_REFUSED;
  }
}

hbs_status report(hbs_error* error, hbs_status status, std::string_view message) {
  if (error != nullptr) error->message[message.copy(error->message, sizeof error->message - 1)] = 0;
  return status;
}

hbs_status report(hbs_error* error, const hbs::host_error& failure) {
  return report(error, class_of(failure.code), failure.message);
}

template <class Work>
hbs_status without_exceptions(hbs_error* error, const Work& work) {
  try {
    return work();
  } catch (const std::exception& thrown) {
    return report(error, HBS_ERROR_SYSTEM, thrown.what());
  }
}

/// Returns what is wrong with the options, or null.
const char* fault_in(const hbs_key_options& given) {
  if (given.size != sizeof given) return "options.size must be sizeof(hbs_key_options)";
  if ((given.witness_program == nullptr) != (given.witness_address == nullptr))
    return "witness_program and witness_address must be given together";
  if (given.witness_folder != nullptr) {
    const std::string_view folder = given.witness_folder;
    // As a folder, an address would be a witness that protects nothing.
    if (folder.empty() || folder.find("://") != std::string_view::npos)
      return "witness_folder must name a folder; an address belongs in witness_address";
  }
#if !defined(HBS_WITH_SODIUM)
  if (given.passphrase != nullptr) return "this libhbs has no libsodium, so it takes no passphrase";
#endif
  return nullptr;
}

hbs::key_options key_options_of(const hbs_key_options& given) {
  hbs::key_options options;
  options.remedies.split = "`hbs split`";
  options.remedies.move_witness = "`hbs witness`";
  options.min_remaining = given.min_remaining;
  if (given.witness_folder != nullptr) options.witness_folder = given.witness_folder;
  if (given.witness_program != nullptr) {
    options.remote_witness =
        std::make_shared<hbs::witness_program>(given.witness_program, given.witness_address);
  }
  if (given.on_warning != nullptr) {
    options.on_warning = [hear = given.on_warning, user = given.user](const hbs::host_warning& it) {
      hear(user, it.message.c_str());
    };
  }
#if defined(HBS_WITH_SODIUM)
  if (given.passphrase != nullptr)
    options.cipher = std::make_shared<hbs::passphrase_cipher>(given.passphrase);
#endif
  return options;
}

/// Checks the arguments before an index is spent, and then calls `sign`.
template <class Sign>
hbs_status sign_into(const hbs_signer* signer, bool has_message, void* signature, size_t capacity,
                     uint64_t* index, hbs_error* error, const Sign& sign) {
  if (signer == nullptr || !has_message || !is_memory(signature, capacity))
    return report(error, HBS_ERROR_ARGUMENT, hbs_any_verdict_text(HBS_BAD_ARGUMENT));
  if (capacity < hbs_signer_signature_size(signer))
    return report(error, HBS_ERROR_ARGUMENT, "the buffer is too small for the signature");
  return without_exceptions(error, [&] {
    const hbs::host_result<hbs::file_signature> made = sign();
    if (!made) return report(error, made.error());
    std::ranges::copy(made->bytes, static_cast<std::uint8_t*>(signature));
    if (index != nullptr) *index = made->index;
    return report(error, HBS_OK, "");
  });
}

}  // namespace

hbs_status hbs_signer_open(hbs_signer** signer, const char* path, const hbs_key_options* options,
                           hbs_error* error) {
  if (signer != nullptr) *signer = nullptr;
  if (signer == nullptr || path == nullptr)
    return report(error, HBS_ERROR_ARGUMENT, "a pointer is null");
  if (const char* const fault = options == nullptr ? nullptr : fault_in(*options))
    return report(error, HBS_ERROR_ARGUMENT, fault);
  return without_exceptions(error, [&] {
    auto opened = hbs::file_signer<>::open(
        path, key_options_of(options == nullptr ? hbs_key_options{} : *options));
    if (!opened) return report(error, opened.error());
    *signer = new hbs_signer{*std::move(opened)};
    return report(error, HBS_OK, "");
  });
}

hbs_status hbs_signer_sign(hbs_signer* signer, const void* message, size_t message_size,
                           void* signature, size_t capacity, uint64_t* index, hbs_error* error) {
  return sign_into(signer, is_memory(message, message_size), signature, capacity, index, error,
                   [&] { return signer->core.sign(hbs::detail::c_bytes(message, message_size)); });
}

hbs_status hbs_signer_sign_from(hbs_signer* signer, const hbs_source* message, void* signature,
                                size_t capacity, uint64_t* index, hbs_error* error) {
  const auto feed = [message](hbs::message_sink sink) {
    const hbs::detail::c_source source{*message};
    hbs::bytes<4096> buffer;
    for (std::size_t at = 0; at < source.size();) {
      const auto piece = hbs::byte_span(buffer).first(std::min(buffer.size(), source.size() - at));
      if (!source.read(at, piece)) return false;
      sink(piece);
      at += piece.size();
    }
    return true;
  };
  return sign_into(signer, hbs::detail::is_source(message), signature, capacity, index, error,
                   [&] { return signer->core.sign_pieces(feed); });
}

const uint8_t* hbs_signer_public_key(const hbs_signer* signer, size_t* size) {
  const hbs::byte_view raw = signer == nullptr ? hbs::byte_view{} : signer->key.raw();
  if (size != nullptr) *size = raw.size();
  return raw.data();
}

size_t hbs_signer_signature_size(const hbs_signer* signer) {
  return signer == nullptr ? 0 : hbs::signature_size(signer->core.params());
}

uint64_t hbs_signer_remaining(const hbs_signer* signer) {
  return signer == nullptr ? 0 : signer->core.remaining();
}

void hbs_signer_close(hbs_signer* signer) { delete signer; }
