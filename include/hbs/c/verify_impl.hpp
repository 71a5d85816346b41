// Defines the functions of hbs/c/verify.h for the set HBS_C_SCHEME. Their names start with
// HBS_C_PREFIX, which is `hbs` by default. Include this once for each set in the program.

#include "hbs/c/bridge.hpp"

#if !defined(HBS_C_SCHEME)
#error "hbs: first define HBS_C_SCHEME as a set, such as hbs::hss<hbs::lms_sha256_m32_h15_w4>"
#else

#if !defined(HBS_C_PREFIX)
#define HBS_C_PREFIX hbs
#else
#define HBS_C_DECLARE(prefix) HBS_DECLARE_VERIFIER(prefix)
HBS_C_DECLARE(HBS_C_PREFIX);  // NOLINT(readability-named-parameter)
#undef HBS_C_DECLARE
#endif

#define HBS_C_PASTE(prefix, name) prefix##name
#define HBS_C_JOIN(prefix, name) HBS_C_PASTE(prefix, name)
#define HBS_C_NAME(name) HBS_C_JOIN(HBS_C_PREFIX, name)
#define HBS_C_VERIFIER hbs::detail::c_verifier<HBS_C_SCHEME>

// NOLINTBEGIN(misc-definitions-in-headers): this header is a program's definition of them
hbs_verdict HBS_C_NAME(_verify)(const void* key, size_t key_size, const void* message,
                                size_t message_size, const void* signature, size_t signature_size) {
  return HBS_C_VERIFIER::whole(key, key_size, message, message_size, signature, signature_size);
}

void HBS_C_NAME(_verify_start)(hbs_verify_context* context, const void* key, size_t key_size,
                               const void* signature, size_t signature_size) {
  HBS_C_VERIFIER::start(context, key, key_size, signature, signature_size);
}

void HBS_C_NAME(_verify_update)(hbs_verify_context* context, const void* piece, size_t size) {
  HBS_C_VERIFIER::update(context, piece, size);
}

hbs_verdict HBS_C_NAME(_verify_finish)(hbs_verify_context* context) {
  return HBS_C_VERIFIER::finish(context);
}

hbs_verdict HBS_C_NAME(_verify_from)(const void* key, size_t key_size, const hbs_source* message,
                                     const hbs_source* signature) {
  return HBS_C_VERIFIER::from(key, key_size, message, signature);
}

const char* HBS_C_NAME(_verdict_text)(hbs_verdict verdict) {
  return hbs::detail::c_verdict_text(verdict);
}

size_t HBS_C_NAME(_public_key_size)() { return HBS_C_VERIFIER::key_size; }
size_t HBS_C_NAME(_signature_size)() { return HBS_C_VERIFIER::signature_size; }
// NOLINTEND(misc-definitions-in-headers)

#undef HBS_C_VERIFIER
#undef HBS_C_NAME
#undef HBS_C_JOIN
#undef HBS_C_PASTE
#undef HBS_C_PREFIX
#endif
