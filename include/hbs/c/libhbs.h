/* libhbs, the compiled library for Linux: verification of any registered set, and signing with a
   key file. It is C99. Build with `pkg-config --cflags --libs libhbs`. */
#ifndef HBS_C_LIBHBS_H
#define HBS_C_LIBHBS_H

#include "hbs/c/verify.h"

/* NOLINTBEGIN(modernize-*): this is C */

/* The verdicts that only libhbs gives. */
#define HBS_UNKNOWN_SET 0x61U    /* `set` names neither a family nor a registered set. */
#define HBS_UNREADABLE_KEY 0x62U /* `key` does not hold one public key of these schemes. */
#define HBS_AMBIGUOUS_KEY 0x63U  /* A raw key may be XMSS or XMSS^MT, so `set` must say which. */

/* What the functions of a signer return. Later releases may add values. */
typedef int hbs_status;

#define HBS_OK 0
#define HBS_ERROR_ARGUMENT 1   /* An argument is wrong. No index was spent. */
#define HBS_ERROR_PASSPHRASE 2 /* The passphrase is wrong or missing. */
#define HBS_ERROR_EXHAUSTED 3  /* The key has no index left, or no more than `min_remaining`. */
#define HBS_ERROR_REFUSED 4    /* The key refuses, as a stale copy does. A person must look. */
#define HBS_ERROR_SYSTEM 5     /* A file, a source or the system failed. */

/* Takes the reason for a failure, as a sentence for a person. Any function accepts null for it. */
typedef struct hbs_error {
  char message[1024];
} hbs_error;

/* Set `size` to sizeof(hbs_key_options), and whatever you do not need to zero. The defaults are the
   safe ones. */
typedef struct hbs_key_options {
  size_t size;
  const char* passphrase;
  /* The folder of the witness. The default is that of the command, $XDG_STATE_HOME/hbs. */
  const char* witness_folder;
  /* For a witness on another machine: its helper, such as "hbs-witness-postgresql", which is looked
     for in PATH, and the address to give that helper. */
  const char* witness_program;
  const char* witness_address;
  /* Signing leaves at least this many indexes in the key. */
  uint64_t min_remaining;
  /* Hears each warning, and must not use the key. By default, warnings go to standard error. */
  void (*on_warning)(void* user, const char* message);
  void* user;
} hbs_key_options;

/* An open key file. Threads may share one, and take turns. A forked child must open its own. */
typedef struct hbs_signer hbs_signer;
/* NOLINTEND(modernize-*) */

/* Returns the library's version, such as "1.2.3". */
HBS_C_API const char* hbs_version(void);

/* Verifies a raw signature. `key` is the contents of a public key's file, in any form that the
   command reads. `set` says which keys are acceptable. It is null for any; or "lms", "hss", "xmss"
   or "xmssmt"; or the name of one set, as `hbs keygen --params` takes it. */
HBS_C_API hbs_verdict hbs_any_verify(const char* set, const void* key, size_t key_size,
                                     const void* message, size_t message_size,
                                     const void* signature, size_t signature_size);

/* The same, for a message of any length, in constant memory. */
HBS_C_API hbs_verdict hbs_any_verify_from(const char* set, const void* key, size_t key_size,
                                          const hbs_source* message, const hbs_source* signature);

/* Returns words for a person. It takes any number, and never returns null. */
HBS_C_API const char* hbs_any_verdict_text(hbs_verdict verdict);

/* Opens a key that `hbs keygen`, `import` or `split` made, and spends no index. `options` may be
   null. After a failure, `*signer` is null. */
HBS_C_API hbs_status hbs_signer_open(hbs_signer** signer, const char* path,
                                     const hbs_key_options* options, hbs_error* error);

/* Writes hbs_signer_signature_size bytes to `signature`, and unless `index` is null, the index that
   they spent. That index is durably spent before the signature exists. */
HBS_C_API hbs_status hbs_signer_sign(hbs_signer* signer, const void* message, size_t message_size,
                                     void* signature, size_t capacity, uint64_t* index,
                                     hbs_error* error);

/* The same, for a message of any length, in constant memory. A failed read may cost an index. */
HBS_C_API hbs_status hbs_signer_sign_from(hbs_signer* signer, const hbs_source* message,
                                          void* signature, size_t capacity, uint64_t* index,
                                          hbs_error* error);

/* Returns the raw public key, which lasts until the signer is closed, and sets `*size`. */
HBS_C_API const uint8_t* hbs_signer_public_key(const hbs_signer* signer, size_t* size);

/* These return zero for a null signer. */
HBS_C_API size_t hbs_signer_signature_size(const hbs_signer* signer);
HBS_C_API uint64_t hbs_signer_remaining(const hbs_signer* signer);

/* Wipes the secret, and frees the signer. It accepts null. */
HBS_C_API void hbs_signer_close(hbs_signer* signer);

#endif
