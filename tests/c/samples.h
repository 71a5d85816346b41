/* The signed messages that the script `run` makes for api_test.c. */
#pragma once

#include <stddef.h>
#include <stdint.h>

struct bytes {
  const uint8_t* data;
  size_t size;
};

extern const struct bytes message, hss_key, hss_signature, xmss_key, xmss_signature;
