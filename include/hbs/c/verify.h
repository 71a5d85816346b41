/** @file
 *  Verification from C99, for one parameter set. It uses no heap and no operating system.
 *
 *  One C++ file of the program defines these functions, and chooses the set:
 *
 *      #define HBS_C_SCHEME hbs::hss<hbs::lms_sha256_m32_h15_w4>
 *      #include <hbs/c/verify_impl.hpp>
 *
 *  Keys and signatures are in the raw encodings of RFC 8554 and RFC 8391, at any alignment. A
 *  pointer to bytes may be null if their size is zero. */
#ifndef HBS_C_VERIFY_H
#define HBS_C_VERIFY_H

/* NOLINTBEGIN(modernize-*): this is C */
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define HBS_C_API extern "C"
#else
#define HBS_C_API extern
#endif

/** The answer of a verifier. Compare it with #HBS_VALID: every other value rejects the signature,
 *  and says why. No value is zero, so never test a verdict as true or false: every image would give
 *  true. */
typedef uint32_t hbs_verdict;

/** The signature was made by this key over this message. This is the only verdict that accepts. */
#define HBS_VALID 0x5A5A5A5AU
/** The signature is well formed, but was not made by this key over this message. */
#define HBS_INVALID 0x40U
/** The key is too short or too long for its type. */
#define HBS_WRONG_KEY_LENGTH 0x41U
/** The key has an unknown type code, or belongs to another set. */
#define HBS_WRONG_KEY_TYPE 0x42U
/** The signature is too short or too long for the key. */
#define HBS_WRONG_SIGNATURE_LENGTH 0x43U
/** A type code in the signature is unknown, or does not match the key or the set. */
#define HBS_WRONG_SIGNATURE_TYPE 0x44U
/** The key or the signature has another number of HSS levels than expected. */
#define HBS_WRONG_LEVEL_COUNT 0x45U
/** The signature names a one-time key that the key does not have. */
#define HBS_INDEX_OUT_OF_RANGE 0x46U
/** The `read` of a source returned another count than it was asked for. */
#define HBS_READ_FAILED 0x47U
/** The hash policy, such as a hardware engine, reported an error. */
#define HBS_HASH_FAILED 0x48U
/** The context was not started, was moved or copied, or has already given its verdict. */
#define HBS_NOT_STARTED 0x49U
/** A pointer is null, or a size runs past the end of the address space. */
#define HBS_BAD_ARGUMENT 0x60U

/** Bytes that need not be in memory, such as those of an external flash chip. */
typedef struct hbs_source {
  /** Copies `size` bytes from `offset` to `out`, and returns `size`. Any other result is a failure.
   *  It is never asked for bytes past the end. */
  size_t (*read)(void* user, size_t offset, void* out, size_t size);
  /** The first argument of `read`, for your own use. */
  void* user;
  /** The number of bytes in the source. */
  size_t size;
} hbs_source;

/** A verification in progress. The caller owns it, and must not move or copy it before it finishes.
 *  It is large enough for any registered set, and its members are private. */
typedef struct hbs_verify_context {
  uintptr_t private_mark;
  uint64_t private_room[sizeof(void*) == 8 ? 127 : 79];
} hbs_verify_context;
/* NOLINTEND(modernize-*) */

/** Verifies a message that is in memory. It returns #HBS_VALID if this key signed this message.
 *  Otherwise it returns:
 *
 *  - #HBS_INVALID if the signature is well formed, but wrong;
 *  - #HBS_WRONG_KEY_LENGTH or #HBS_WRONG_KEY_TYPE if the key is not one of the set;
 *  - #HBS_WRONG_SIGNATURE_LENGTH, #HBS_WRONG_SIGNATURE_TYPE or #HBS_INDEX_OUT_OF_RANGE if the
 *    signature is not one of the set;
 *  - #HBS_WRONG_LEVEL_COUNT if either has another number of HSS levels;
 *  - #HBS_HASH_FAILED if the hash policy reports an error;
 *  - #HBS_BAD_ARGUMENT for a bad pointer or size. */
HBS_C_API hbs_verdict hbs_verify(const void* key, size_t key_size, const void* message,
                                 size_t message_size, const void* signature, size_t signature_size);

/** Starts to verify a message that arrives in pieces. The key is copied, but the signature must
 *  stay in place until the end. Only hbs_verify_finish() reports a failure. */
HBS_C_API void hbs_verify_start(hbs_verify_context* context, const void* key, size_t key_size,
                                const void* signature, size_t signature_size);

/** Takes the next piece of the message. Only hbs_verify_finish() reports a failure. */
HBS_C_API void hbs_verify_update(hbs_verify_context* context, const void* piece, size_t size);

/** Returns the verdict that hbs_verify() would give on the whole message. It gives one verdict for
 *  each start, and #HBS_NOT_STARTED after that. A bad pointer or size in any of the three calls
 *  gives #HBS_BAD_ARGUMENT. */
HBS_C_API hbs_verdict hbs_verify_finish(hbs_verify_context* context);

/** Verifies a message and a signature that come from two sources. Each of their bytes is read at
 *  most once, and neither is held whole. It returns the verdicts of hbs_verify(), or
 *  #HBS_READ_FAILED if a read fails. */
HBS_C_API hbs_verdict hbs_verify_from(const void* key, size_t key_size, const hbs_source* message,
                                      const hbs_source* signature);

/** Describes a verdict in words, for a person. It takes any number, and never returns null. */
HBS_C_API const char* hbs_verdict_text(hbs_verdict verdict);

/** Returns the size of a raw public key of the chosen set, in bytes. */
HBS_C_API size_t hbs_public_key_size(void);

/** Returns the size of a raw signature of the chosen set, in bytes. */
HBS_C_API size_t hbs_signature_size(void);

/** Declares the same functions for a second set, with `prefix` in the place of `hbs`. The C++ file
 *  for that set also defines `HBS_C_PREFIX` as `prefix`. */
#define HBS_DECLARE_VERIFIER(prefix)                                                           \
  HBS_C_API hbs_verdict prefix##_verify(const void*, size_t, const void*, size_t, const void*, \
                                        size_t);                                               \
  HBS_C_API void prefix##_verify_start(hbs_verify_context*, const void*, size_t, const void*,  \
                                       size_t);                                                \
  HBS_C_API void prefix##_verify_update(hbs_verify_context*, const void*, size_t);             \
  HBS_C_API hbs_verdict prefix##_verify_finish(hbs_verify_context*);                           \
  HBS_C_API hbs_verdict prefix##_verify_from(const void*, size_t, const hbs_source*,           \
                                             const hbs_source*);                               \
  HBS_C_API const char* prefix##_verdict_text(hbs_verdict);                                    \
  HBS_C_API size_t prefix##_public_key_size(void);                                             \
  HBS_C_API size_t prefix##_signature_size(void)

#endif
