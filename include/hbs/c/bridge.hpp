// Takes the arguments and verdicts of hbs/c/verify.h to those of the C++ library and back.
#pragma once

#include <new>

#include "hbs/c/verify.h"
#include "hbs/verify.hpp"

namespace hbs::inline HBS_ISA::detail {

/// Sets one bit, which `valid` already has. So no verdict is zero, and no branch makes one valid.
constexpr hbs_verdict c_verdict(verdict value) {
  return static_cast<std::uint32_t>(value) | HBS_INVALID;
}
static_assert(c_verdict(verdict::valid) == HBS_VALID &&
              c_verdict(verdict::already_finished) == HBS_NOT_STARTED);

constexpr const char* c_verdict_text(hbs_verdict value) {
  if (value == HBS_BAD_ARGUMENT) return "a pointer is null, or a size cannot be right";
  if (value == HBS_NOT_STARTED) return "the context was not started, or has given its verdict";
  return to_string(verdict{value < 2 * HBS_INVALID ? value - HBS_INVALID : value});
}

/// Whether the bytes end inside the address space. From a null pointer, only zero bytes do.
HBS_INLINE bool is_memory(const void* data, std::size_t size) {
  return size <= std::uintptr_t{0} - reinterpret_cast<std::uintptr_t>(data);
}

HBS_INLINE byte_view c_bytes(const void* data, std::size_t size) {
  return {static_cast<const std::uint8_t*>(data), size};
}

HBS_INLINE bool is_source(const hbs_source* source) {
  return source != nullptr && source->read != nullptr;
}

/// A byte_source. It holds a copy, so that a callback cannot change the size meanwhile.
struct c_source {
  hbs_source from;

  [[nodiscard]] std::size_t size() const { return from.size; }
  [[nodiscard]] bool read(std::size_t offset, byte_span out) const {
    return from.read(from.user, offset, out.data(), out.size()) == out.size();
  }
};

/// The functions of hbs/c/verify.h, for one set.
template <signature_scheme Scheme>
class c_verifier {
 public:
  static constexpr std::size_t key_size = Scheme::public_key_size;
  static constexpr std::size_t signature_size = Scheme::signature_size;

  HBS_INLINE static hbs_verdict whole(const void* key, std::size_t key_bytes, const void* message,
                                      std::size_t message_bytes, const void* signature,
                                      std::size_t signature_bytes) {
    if (!is_memory(key, key_bytes) || !is_memory(message, message_bytes) ||
        !is_memory(signature, signature_bytes))
      return HBS_BAD_ARGUMENT;
    return c_verdict(verify<Scheme>(c_bytes(key, key_bytes), c_bytes(message, message_bytes),
                                    c_bytes(signature, signature_bytes)));
  }

  static hbs_verdict from(const void* key, std::size_t key_bytes, const hbs_source* message,
                          const hbs_source* signature) {
    if (!is_memory(key, key_bytes) || !is_source(message) || !is_source(signature))
      return HBS_BAD_ARGUMENT;
    return c_verdict(
        verify_from<Scheme>(c_bytes(key, key_bytes), c_source{*message}, c_source{*signature}));
  }

  static void start(hbs_verify_context* context, const void* key, std::size_t key_bytes,
                    const void* signature, std::size_t signature_bytes) {
    if (context == nullptr) return;
    const bool usable = is_memory(key, key_bytes) && is_memory(signature, signature_bytes);
    new (context->private_room) pending{
        {c_bytes(key, usable ? key_bytes : 0), c_bytes(signature, usable ? signature_bytes : 0)},
        usable};
    context->private_mark = mark_for(context);
  }

  static void update(hbs_verify_context* context, const void* piece, std::size_t size) {
    pending* const self = pending_in(context);
    if (self == nullptr) return;
    self->usable = self->usable && is_memory(piece, size);
    if (self->usable) self->check.update(c_bytes(piece, size));
  }

  static hbs_verdict finish(hbs_verify_context* context) {
    pending* const self = pending_in(context);
    if (self == nullptr) return context == nullptr ? HBS_BAD_ARGUMENT : HBS_NOT_STARTED;
    context->private_mark = 0;
    const hbs_verdict answer = self->usable ? c_verdict(self->check.finish()) : HBS_BAD_ARGUMENT;
    self->~pending();
    return answer;
  }

 private:
  struct pending {
    verifier<Scheme> check;
    bool usable;  ///< No argument so far was bad.
  };
  static_assert(sizeof(pending) <= sizeof(hbs_verify_context::private_room) &&
                    alignof(pending) <= alignof(hbs_verify_context),
                "hbs: the context of this hash policy does not fit an hbs_verify_context");

  /// It differs for each place and each set. So a context that was never started, was copied, or
  /// belongs to another set is not used.
  static std::uintptr_t mark_for(const hbs_verify_context* context) {
    return reinterpret_cast<std::uintptr_t>(context) ^
           reinterpret_cast<std::uintptr_t>(&Scheme::params);
  }

  static pending* pending_in(hbs_verify_context* context) {
    if (context == nullptr || context->private_mark != mark_for(context)) return nullptr;
    return std::launder(reinterpret_cast<pending*>(context->private_room));
  }
};

}  // namespace hbs::inline HBS_ISA::detail
