/* The counter against rollback: the oldest version that may still start.

   Each raise programs the complement of a version into one more erased word, and the counter is the
   highest of them. Nothing is ever erased. Programming only clears bits, so a word that a power cut
   left unfinished stands for a version no higher than the intended one. The counter then neither
   falls, nor passes the image that was raising it. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "slot.h"

enum { counter_words = 4096 };
extern const uint32_t counter_sector[counter_words]; /* Placed by bootloader.ld. */

static const uint32_t erased_word = 0xFFFFFFFF;

/* A word of zeros stands for no version, since QEMU fills flash that was not loaded with zeros. */
static inline uint32_t counter_value(void) {
  uint32_t lowest = erased_word;
  for (size_t i = 0; i < counter_words; ++i) {
    if (counter_sector[i] != 0 && counter_sector[i] < lowest) lowest = counter_sector[i];
  }
  return ~lowest;
}

/* Returns an erased word for this version, or null if none is left. Each key has half of the words,
   so that a thief with the first key cannot use up those that would retire it. */
static inline const uint32_t* counter_word_for(uint32_t version) {
  const uint32_t* const half = &counter_sector[key_of(version) * (counter_words / 2)];
  for (size_t i = 0; i < counter_words / 2; ++i) {
    if (half[i] == erased_word) return &half[i];
  }
  return NULL;
}
