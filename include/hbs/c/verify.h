/* Verification from C99, for one parameter set. It uses no heap and no operating system.

   One C++ file of the program defines these functions, and chooses the set:

       #define HBS_C_SCHEME hbs::hss<hbs::lms_sha256_m32_h15_w4>
       #include <hbs/c/verify_impl.hpp>

   Keys and signatures are in the raw encodings of RFC 8554 and RFC 8391, at any alignment. A
   pointer to bytes may be null if their size is zero. */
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

/* Compare a verdict with HBS_VALID. Every other value rejects the signature, and says why. No value
   is zero, so a test of a verdict as true or false gives the same answer for every image. */
typedef uint32_t hbs_verdict;

#define HBS_VALID 0x5A5A5A5AU
#define HBS_INVALID 0x40U                /* It was not made by this key over this message. */
#define HBS_WRONG_KEY_LENGTH 0x41U       /* The key is too short or too long for its type. */
#define HBS_WRONG_KEY_TYPE 0x42U         /* The key is of another set, or of none. */
#define HBS_WRONG_SIGNATURE_LENGTH 0x43U /* The signature is too short or too long for the key. */
#define HBS_WRONG_SIGNATURE_TYPE 0x44U   /* A type code in the signature is not the key's. */
#define HBS_WRONG_LEVEL_COUNT 0x45U      /* An HSS level count is not the expected one. */
#define HBS_INDEX_OUT_OF_RANGE 0x46U     /* The signature's index is past the end of the key. */
#define HBS_READ_FAILED 0x47U            /* A source's `read` failed. */
#define HBS_HASH_FAILED 0x48U            /* The hash policy reported an error. */
#define HBS_NOT_STARTED 0x49U            /* The context was not started, or has finished. */
#define HBS_BAD_ARGUMENT 0x60U           /* A pointer is null, or a size cannot be right. */

/* Bytes that need not be in memory, such as those of an external flash chip. */
typedef struct hbs_source {
  /* Copies `size` bytes from `offset` to `out`, and returns `size`. Any other result is a failure.
     It is never asked for bytes past the end. */
  size_t (*read)(void* user, size_t offset, void* out, size_t size);
  void* user;
  size_t size;
} hbs_source;

/* A verification in progress. The caller owns it, and must not move or copy it before it finishes.
   It is large enough for any registered set. */
typedef struct hbs_verify_context {
  uintptr_t private_mark;
  uint64_t private_room[sizeof(void*) == 8 ? 127 : 79];
} hbs_verify_context;
/* NOLINTEND(modernize-*) */

/* Verifies a message that is in memory. */
HBS_C_API hbs_verdict hbs_verify(const void* key, size_t key_size, const void* message,
                                 size_t message_size, const void* signature, size_t signature_size);

/* These three verify a message that arrives in pieces. The key is copied, but the signature must
   stay in place until the end. Only hbs_verify_finish reports a failure, and it gives one verdict
   for each start. */
HBS_C_API void hbs_verify_start(hbs_verify_context* context, const void* key, size_t key_size,
                                const void* signature, size_t signature_size);
HBS_C_API void hbs_verify_update(hbs_verify_context* context, const void* piece, size_t size);
HBS_C_API hbs_verdict hbs_verify_finish(hbs_verify_context* context);

/* Verifies from two sources. Each of their bytes is read at most once, and neither is held whole.
 */
HBS_C_API hbs_verdict hbs_verify_from(const void* key, size_t key_size, const hbs_source* message,
                                      const hbs_source* signature);

/* Returns words for a person. It takes any number, and never returns null. */
HBS_C_API const char* hbs_verdict_text(hbs_verdict verdict);

/* Return the sizes of the chosen set, in bytes. */
HBS_C_API size_t hbs_public_key_size(void);
HBS_C_API size_t hbs_signature_size(void);

/* Declares the same functions for a second set, with `prefix` in the place of `hbs`. The C++ file
   for that set also defines HBS_C_PREFIX as `prefix`. */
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
