/* The bootloader's policy: of the slots that hold a genuine image that is new enough, the one with
   the higher version starts. */

#include <hbs/c/verify.h>
#include <string.h>

#include "boot.h"
#include "counter.h"
#include "first_key.h"  /* From `hbs pubkey --name first_key`. */
#include "second_key.h" /* Likewise. Both keys are of the verifier's set. */
#include "slot.h"

extern const struct slot slot_a, slot_b; /* Placed by bootloader.ld. */

enum { vectors_size = 8 }; /* The stack pointer and the entry point. */

/* It is only a claim until the image is verified. */
static struct stamp stamp_of(const struct slot* slot) {
  const struct stamp none = {0, 0, {0}};
  if (slot->image_size < sizeof none || slot->image_size > sizeof slot->image) return none;
  const uint8_t* const at = &slot->image[slot->image_size - sizeof none];
  struct stamp found;
  memcpy(&found, at, sizeof found);
  return memcmp(found.magic, STAMP_MAGIC, sizeof found.magic) == 0 ? found : none;
}

static hbs_verdict verify_slot(const struct slot* slot, uint32_t version) {
  if (slot->image_size < vectors_size || slot->image_size > sizeof slot->image ||
      slot->signature_size > sizeof slot->signature)
    return HBS_INVALID;
  /* A genuine image that was linked for the other slot would jump into bytes that nobody checked.
   */
  uint32_t entry = 0;
  memcpy(&entry, &slot->image[4], sizeof entry);
  if (entry - (uintptr_t)slot->image >= slot->image_size) return HBS_INVALID;

  _Static_assert(sizeof first_key == sizeof second_key, "the two keys must be of one set");
  return hbs_verify(key_of(version) == 0 ? first_key : second_key, sizeof first_key, slot->image,
                    slot->image_size, slot->signature, slot->signature_size);
}

void judge(struct decision* out) {
  const uint32_t counter = counter_value();
  const struct slot* const slots[2] = {&slot_a, &slot_b};
  const unsigned newer = stamp_of(&slot_b).version > stamp_of(&slot_a).version ? 1 : 0;

  *out = (struct decision){NULL, NULL, erased_word};
  for (unsigned turn = 0; turn < 2; ++turn) {
    const struct slot* const slot = slots[newer ^ turn];
    const struct stamp stamp = stamp_of(slot);
    /* An image may not raise the counter past itself, which would leave nothing to start. */
    if (stamp.version < counter || stamp.oldest > stamp.version) continue;
    if (verify_slot(slot, stamp.version) != HBS_VALID) continue;
    out->image = slot->image;
    if (stamp.oldest > counter) {
      out->word = counter_word_for(stamp.oldest);
      out->value = ~stamp.oldest;
    }
    return;
  }
}
