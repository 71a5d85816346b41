/* Tests hbs/c/verify.h, from C99. The same program runs on the host and on each core. */

#include <hbs/c/verify.h>
#include <string.h>

#include "board.h"
#include "samples.h"

HBS_DECLARE_VERIFIER(recovery);

static unsigned checks, failures;

static void expect(hbs_verdict found, hbs_verdict wanted, unsigned line) {
  ++checks;
  if (found == wanted) return;
  ++failures;
  board_print("FAILED at line ");
  board_print_number(line);
  board_print(": ");
  board_print(hbs_verdict_text(found));
  board_print("\n");
}
#define EXPECT(found, wanted) expect(found, wanted, __LINE__)
#define CHECK(condition) expect((condition) ? 1U : 0U, 1U, __LINE__)

struct set {
  hbs_verdict (*whole)(const void*, size_t, const void*, size_t, const void*, size_t);
  void (*start)(hbs_verify_context*, const void*, size_t, const void*, size_t);
  void (*update)(hbs_verify_context*, const void*, size_t);
  hbs_verdict (*finish)(hbs_verify_context*);
  hbs_verdict (*from)(const void*, size_t, const hbs_source*, const hbs_source*);
  const struct bytes* key;
  const struct bytes* signature;
};

static const struct set hss = {hbs_verify,        hbs_verify_start, hbs_verify_update,
                               hbs_verify_finish, hbs_verify_from,  &hss_key,
                               &hss_signature};
static const struct set xmss = {recovery_verify,        recovery_verify_start,
                                recovery_verify_update, recovery_verify_finish,
                                recovery_verify_from,   &xmss_key,
                                &xmss_signature};

struct chip {
  struct bytes holds;
  size_t fails_at;
  size_t failure; /* What a failed read returns. */
  size_t bytes_read;
};

static size_t read_chip(void* user, size_t offset, void* out, size_t size) {
  struct chip* const chip = user;
  if (offset > chip->holds.size || size > chip->holds.size - offset) {
    ++failures;
    return 0;
  }
  memcpy(out, chip->holds.data + offset, size);
  chip->bytes_read += size;
  return offset + size > chip->fails_at ? chip->failure : size;
}

static hbs_verdict from_chips(const struct set* set, struct bytes key, struct chip* text,
                              struct chip* signature) {
  const hbs_source text_source = {read_chip, text, text->holds.size};
  const hbs_source signature_source = {read_chip, signature, signature->holds.size};
  return set->from(key.data, key.size, &text_source, &signature_source);
}

/* Returns the verdict on which all three ways agree. */
static hbs_verdict each_way(const struct set* set, struct bytes key, struct bytes text,
                            struct bytes signature) {
  const hbs_verdict whole =
      set->whole(key.data, key.size, text.data, text.size, signature.data, signature.size);
  CHECK(whole != 0);

  hbs_verify_context context;
  set->start(&context, key.data, key.size, signature.data, signature.size);
  for (size_t at = 0, size = 0; at < text.size; at += size++) {
    if (size > text.size - at) size = text.size - at;
    set->update(&context, text.data + at, size);
  }
  EXPECT(set->finish(&context), whole);

  struct chip text_chip = {text, SIZE_MAX, 0, 0};
  struct chip signature_chip = {signature, SIZE_MAX, 0, 0};
  EXPECT(from_chips(set, key, &text_chip, &signature_chip), whole);
  CHECK(text_chip.bytes_read <= text.size && signature_chip.bytes_read <= signature.size);
  return whole;
}

/* Returns a copy at an odd address, with `mask` flipped in one byte. It lasts until the next call.
 */
static struct bytes changed(struct bytes original, size_t offset, uint8_t mask) {
  static uint32_t room[1024];
  uint8_t* const copy = (uint8_t*)room + 1;
  memcpy(copy, original.data, original.size);
  copy[offset] ^= mask;
  return (struct bytes){copy, original.size};
}

static struct bytes resized(struct bytes original, size_t size) {
  return (struct bytes){changed(original, 0, 0).data, size};
}

static void test_verdicts(const struct set* set) {
  const struct bytes key = *set->key;
  const struct bytes signature = *set->signature;
  const struct bytes none = {NULL, 0};
  EXPECT(each_way(set, key, message, signature), HBS_VALID);
  EXPECT(each_way(set, key, message, changed(signature, 0, 0)), HBS_VALID);
  EXPECT(each_way(set, key, changed(message, 200, 1), signature), HBS_INVALID);
  EXPECT(each_way(set, key, none, signature), HBS_INVALID);
  EXPECT(each_way(set, changed(key, 35, 1), message, signature), HBS_INVALID);
  EXPECT(each_way(set, key, message, changed(signature, signature.size - 1, 1)), HBS_INVALID);
  EXPECT(each_way(set, none, message, signature), HBS_WRONG_KEY_LENGTH);
  EXPECT(each_way(set, resized(key, key.size - 1), message, signature), HBS_WRONG_KEY_LENGTH);
  EXPECT(each_way(set, resized(key, key.size + 1), message, signature), HBS_WRONG_KEY_LENGTH);
  EXPECT(each_way(set, key, message, none), HBS_WRONG_SIGNATURE_LENGTH);
  EXPECT(each_way(set, key, message, resized(signature, signature.size - 1)),
         HBS_WRONG_SIGNATURE_LENGTH);
  EXPECT(each_way(set, key, message, resized(signature, signature.size + 1)),
         HBS_WRONG_SIGNATURE_LENGTH);
}

static void test_failed_reads(const struct set* set) {
  static const size_t results[] = {0, 1, SIZE_MAX};
  for (size_t i = 0; i < sizeof results / sizeof results[0]; ++i) {
    struct chip text = {message, 150, results[i], 0};
    struct chip signature = {*set->signature, SIZE_MAX, results[i], 0};
    EXPECT(from_chips(set, *set->key, &text, &signature), HBS_READ_FAILED);
    text.fails_at = SIZE_MAX;
    signature.fails_at = set->signature->size - 1;
    EXPECT(from_chips(set, *set->key, &text, &signature), HBS_READ_FAILED);
  }
}

/* Each pointer in turn is null, and then each size is the -1 of a call that failed. */
static void test_bad_arguments(const struct set* set) {
  hbs_verify_context context;
  for (unsigned i = 0; i < 6; ++i) {
    struct bytes given[3];
    given[0] = *set->key;
    given[1] = message;
    given[2] = *set->signature;
    if (i < 3) given[i].data = NULL;
    if (i >= 3) given[i - 3].size = SIZE_MAX;
    EXPECT(set->whole(given[0].data, given[0].size, given[1].data, given[1].size, given[2].data,
                      given[2].size),
           HBS_BAD_ARGUMENT);
    set->start(&context, given[0].data, given[0].size, given[2].data, given[2].size);
    set->update(&context, given[1].data, given[1].size);
    set->update(&context, message.data, message.size);
    EXPECT(set->finish(&context), HBS_BAD_ARGUMENT);
  }
  struct chip chip = {message, SIZE_MAX, 0, 0};
  const hbs_source source = {read_chip, &chip, message.size};
  const hbs_source no_callback = {NULL, NULL, 1};
  EXPECT(set->from(NULL, set->key->size, &source, &source), HBS_BAD_ARGUMENT);
  EXPECT(set->from(set->key->data, set->key->size, NULL, &source), HBS_BAD_ARGUMENT);
  EXPECT(set->from(set->key->data, set->key->size, &source, NULL), HBS_BAD_ARGUMENT);
  EXPECT(set->from(set->key->data, set->key->size, &no_callback, &source), HBS_BAD_ARGUMENT);
  EXPECT(set->from(set->key->data, set->key->size, &source, &no_callback), HBS_BAD_ARGUMENT);

  set->start(NULL, set->key->data, set->key->size, set->signature->data, set->signature->size);
  set->update(NULL, message.data, message.size);
  EXPECT(set->finish(NULL), HBS_BAD_ARGUMENT);
}

static void test_contexts(const struct set* set, const struct set* other) {
  hbs_verify_context context;
  for (int fill = 0; fill < 256; fill += 85) {
    memset(&context, fill, sizeof context);
    set->update(&context, message.data, message.size);
    EXPECT(set->finish(&context), HBS_NOT_STARTED);
  }
  set->start(&context, changed(*set->key, 0, 0).data, set->key->size, set->signature->data,
             set->signature->size);
  changed(*set->key, 35, 1); /* The context has its own copy of the key. */
  set->update(&context, message.data, message.size);
  hbs_verify_context copy = context;
  EXPECT(set->finish(&copy), HBS_NOT_STARTED);
  EXPECT(other->finish(&context), HBS_NOT_STARTED);
  EXPECT(set->finish(&context), HBS_VALID);
  EXPECT(set->finish(&context), HBS_NOT_STARTED);
}

static void test_names_of_verdicts(void) {
  EXPECT(each_way(&hss, changed(hss_key, 7, 1), message, hss_signature), HBS_WRONG_KEY_TYPE);
  EXPECT(each_way(&hss, changed(hss_key, 3, 2), message, hss_signature), HBS_WRONG_LEVEL_COUNT);
  EXPECT(each_way(&hss, hss_key, message, changed(hss_signature, 11, 1)), HBS_WRONG_SIGNATURE_TYPE);
  EXPECT(each_way(&hss, hss_key, message, changed(hss_signature, 4, 1)), HBS_INDEX_OUT_OF_RANGE);
  CHECK(each_way(&hss, xmss_key, message, xmss_signature) != HBS_VALID);

  CHECK(strcmp(hbs_verdict_text(HBS_VALID), "valid") == 0);
  CHECK(strstr(hbs_verdict_text(HBS_INVALID), "does not match") != NULL);
  CHECK(strstr(hbs_verdict_text(HBS_HASH_FAILED), "hash") != NULL);
  CHECK(strstr(hbs_verdict_text(HBS_NOT_STARTED), "not started") != NULL);
  CHECK(strstr(recovery_verdict_text(HBS_BAD_ARGUMENT), "null") != NULL);
  static const hbs_verdict others[] = {0, 1, HBS_VALID + HBS_INVALID, HBS_VALID - HBS_INVALID,
                                       UINT32_MAX};
  for (size_t i = 0; i < sizeof others / sizeof others[0]; ++i)
    CHECK(strcmp(hbs_verdict_text(others[i]), "not a verdict") == 0);
}

int main(void) {
  CHECK(hbs_public_key_size() == hss_key.size && hbs_signature_size() == hss_signature.size);
  CHECK(recovery_public_key_size() == xmss_key.size);
  CHECK(recovery_signature_size() == xmss_signature.size);
  test_names_of_verdicts();
  for (int i = 0; i < 2; ++i) {
    const struct set* const set = i == 0 ? &hss : &xmss;
    test_verdicts(set);
    test_failed_reads(set);
    test_bad_arguments(set);
    test_contexts(set, i == 0 ? &xmss : &hss);
  }
  board_print_number(checks);
  board_print(failures == 0 ? " checks passed\n" : " checks were made, and some FAILED\n");
  return failures == 0 ? 0 : 1;
}
