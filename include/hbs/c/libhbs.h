/** @file
 *  libhbs, the compiled library for Linux: verification of any registered set, and signing with a
 *  key file. It is C99. Build with `pkg-config --cflags --libs libhbs`.
 *
 *  It uses the verdicts and the sources of verify.h, and adds three verdicts of its own. */
#ifndef HBS_C_LIBHBS_H
#define HBS_C_LIBHBS_H

#include "hbs/c/verify.h"

/* NOLINTBEGIN(modernize-*): this is C */

/** A verdict: the argument `set` names neither a family nor a registered set. */
#define HBS_UNKNOWN_SET 0x61U
/** A verdict: the argument `key` does not hold exactly one LMS, HSS, XMSS or XMSS^MT public key. */
#define HBS_UNREADABLE_KEY 0x62U
/** A verdict: the raw key is valid as both XMSS and XMSS^MT, so `set` must say which it is. */
#define HBS_AMBIGUOUS_KEY 0x63U

/** What the functions of a signer return: #HBS_OK, or an error. Later releases may add values. */
typedef int hbs_status;

/** The call succeeded. */
#define HBS_OK 0
/** An argument is wrong, such as a null pointer, a buffer that is too small, or a file that is not
 *  a key. No index was spent. */
#define HBS_ERROR_ARGUMENT 1
/** The key is encrypted, and the passphrase is wrong or missing. */
#define HBS_ERROR_PASSPHRASE 2
/** The key has no index left, or no more than `min_remaining`. */
#define HBS_ERROR_EXHAUSTED 3
/** The key refuses to sign. For example, it is a stale copy or is damaged, or its state or witness
 *  could not be written. A person must read the message and find the cause. */
#define HBS_ERROR_REFUSED 4
/** A file or a source could not be read, or the system failed, as by running out of memory. */
#define HBS_ERROR_SYSTEM 5

/** Receives the reason for a failure. Every function accepts a null pointer in its place. */
typedef struct hbs_error {
  /** A sentence for a person, with a null character after it. It is empty after a success. */
  char message[1024];
} hbs_error;

/** Options for hbs_signer_open(). Set `size`, and set whatever you do not need to zero. The
 *  defaults are the safe ones. */
typedef struct hbs_key_options {
  /** Must be `sizeof(hbs_key_options)`. */
  size_t size;
  /** The passphrase of an encrypted key. A libhbs that was built without libsodium refuses one. */
  const char* passphrase;
  /** The folder of the witness. The default is that of the command, `$XDG_STATE_HOME/hbs`. */
  const char* witness_folder;
  /** The helper for a witness on another machine, such as "hbs-witness-postgresql". It is looked
   *  for in `PATH`. */
  const char* witness_program;
  /** The address to give that helper. Set both this and `witness_program`, or neither. */
  const char* witness_address;
  /** Signing leaves at least this many indexes in the key. */
  uint64_t min_remaining;
  /** A callback for each warning, which must not use the key. By default, warnings go to standard
   *  error. */
  void (*on_warning)(void* user, const char* message);
  /** The first argument of `on_warning`, for your own use. */
  void* user;
} hbs_key_options;

/** An open key file. Threads may share one, and then take turns. A forked child must open its
 *  own. */
typedef struct hbs_signer hbs_signer;
/* NOLINTEND(modernize-*) */

/** Returns the library's version, such as "1.2.3". */
HBS_C_API const char* hbs_version(void);

/** Verifies a raw signature under any registered set. `key` is the contents of a public key's file,
 *  in any form that the command reads. `set` says which keys are acceptable. It is null for any; or
 *  "lms", "hss", "xmss" or "xmssmt"; or the name of one set, as `hbs keygen --params` takes it.
 *
 *  It returns the verdicts of hbs_verify(), or #HBS_UNKNOWN_SET, #HBS_UNREADABLE_KEY or
 *  #HBS_AMBIGUOUS_KEY. A key whose family or top level `set` does not allow gives
 *  #HBS_WRONG_KEY_TYPE. */
HBS_C_API hbs_verdict hbs_any_verify(const char* set, const void* key, size_t key_size,
                                     const void* message, size_t message_size,
                                     const void* signature, size_t signature_size);

/** Verifies a message of any length from a source, in constant memory. It takes the `set` and `key`
 *  of hbs_any_verify(), and returns its verdicts, or #HBS_READ_FAILED if a read fails. */
HBS_C_API hbs_verdict hbs_any_verify_from(const char* set, const void* key, size_t key_size,
                                          const hbs_source* message, const hbs_source* signature);

/** Describes any verdict of libhbs in words. It takes any number, and never returns null. */
HBS_C_API const char* hbs_any_verdict_text(hbs_verdict verdict);

/** Opens a key that `hbs keygen`, `import` or `split` made, and spends no index. `options` may be
 *  null. Close the signer with hbs_signer_close().
 *
 *  It returns #HBS_OK, #HBS_ERROR_ARGUMENT, #HBS_ERROR_PASSPHRASE, #HBS_ERROR_REFUSED or
 *  #HBS_ERROR_SYSTEM. After a failure, `*signer` is null. */
HBS_C_API hbs_status hbs_signer_open(hbs_signer** signer, const char* path,
                                     const hbs_key_options* options, hbs_error* error);

/** Signs a message that is in memory. It writes hbs_signer_signature_size() bytes to `signature`,
 *  which has room for `capacity` bytes. Unless `index` is null, it sets `*index` to the index that
 *  it used. That index is durably spent before the signature exists.
 *
 *  It returns #HBS_OK, #HBS_ERROR_ARGUMENT, #HBS_ERROR_EXHAUSTED, #HBS_ERROR_REFUSED or
 *  #HBS_ERROR_SYSTEM. */
HBS_C_API hbs_status hbs_signer_sign(hbs_signer* signer, const void* message, size_t message_size,
                                     void* signature, size_t capacity, uint64_t* index,
                                     hbs_error* error);

/** Signs a message of any length from a source, in constant memory. In all else it is like
 *  hbs_signer_sign(). A read that fails gives #HBS_ERROR_SYSTEM, and may cost an index. */
HBS_C_API hbs_status hbs_signer_sign_from(hbs_signer* signer, const hbs_source* message,
                                          void* signature, size_t capacity, uint64_t* index,
                                          hbs_error* error);

/** Returns the raw public key, which lasts until the signer is closed. Unless `size` is null, it
 *  sets `*size` to the length. A null signer gives null and zero. */
HBS_C_API const uint8_t* hbs_signer_public_key(const hbs_signer* signer, size_t* size);

/** Returns the size of each signature in bytes, or zero for a null signer. */
HBS_C_API size_t hbs_signer_signature_size(const hbs_signer* signer);

/** Returns how many indexes the key has left, or zero for a null signer. */
HBS_C_API uint64_t hbs_signer_remaining(const hbs_signer* signer);

/** Wipes the secret, and frees the signer. It accepts null. */
HBS_C_API void hbs_signer_close(hbs_signer* signer);

#endif
