/* Verifies a file in each way that <hbs/c/verify.h> has. Usage: check_image KEY IMAGE SIGNATURE */

#include <hbs/c/verify.h>
#include <stdio.h>
#include <string.h>

#include "../read_file.h"

HBS_DECLARE_VERIFIER(recovery);

static void boot(void) { puts("genuine"); }

/* It stands in for the driver of a flash chip. */
static size_t read_chip(void* user, size_t offset, void* out, size_t size) {
  memcpy(out, (const uint8_t*)user + offset, size);
  return size;
}

int main(int argc, char** argv) {
  static uint8_t key[256];
  static uint8_t image[1 << 20];
  static uint8_t signature[4096];
  if (argc != 4) return 2;
  const size_t key_size = read_file(argv[1], key, sizeof key);
  const size_t image_size = read_file(argv[2], image, sizeof image);
  const size_t signature_size = read_file(argv[3], signature, sizeof signature);
  const size_t half = image_size / 2;

  if (hbs_verify(key, key_size, image, image_size, signature, signature_size) == HBS_VALID) boot();

  hbs_verify_context context;
  hbs_verify_start(&context, key, key_size, signature, signature_size);
  hbs_verify_update(&context, image, half);
  hbs_verify_update(&context, image + half, image_size - half);
  if (hbs_verify_finish(&context) == HBS_VALID) boot();

  const hbs_source image_source = {read_chip, image, image_size};
  const hbs_source signature_source = {read_chip, signature, signature_size};
  const hbs_verdict verdict = hbs_verify_from(key, key_size, &image_source, &signature_source);
  puts(hbs_verdict_text(verdict));

  if (recovery_verify(key, key_size, image, image_size, signature, signature_size) == HBS_VALID)
    puts("genuine, under the recovery key");
  return verdict == HBS_VALID ? 0 : 1;
}
