/* Signs a file with libhbs, and verifies the signature. Usage: sign_in_c KEY PUBKEY FILE SIG */

#include <hbs/c/libhbs.h>
#include <stdio.h>

#include "../read_file.h"

static int fail(const char* why) {
  fprintf(stderr, "%s\n", why);
  return 1;
}

int main(int argc, char** argv) {
  static uint8_t key[4096];
  static uint8_t image[1 << 20];
  static uint8_t signature[1 << 17];
  if (argc != 5) return 2;
  const size_t key_size = read_file(argv[2], key, sizeof key);
  const size_t image_size = read_file(argv[3], image, sizeof image);

  hbs_error error;
  hbs_signer* signer = NULL;
  if (hbs_signer_open(&signer, argv[1], NULL, &error) != HBS_OK) return fail(error.message);
  const size_t size = hbs_signer_signature_size(signer);
  const hbs_status status =
      hbs_signer_sign(signer, image, image_size, signature, sizeof signature, NULL, &error);
  hbs_signer_close(signer);
  if (status != HBS_OK) return fail(error.message);

  const hbs_verdict verdict =
      hbs_any_verify(NULL, key, key_size, image, image_size, signature, size);
  if (verdict != HBS_VALID) return fail(hbs_any_verdict_text(verdict));

  FILE* const out = fopen(argv[4], "wb");
  if (out == NULL) return fail("cannot create the signature's file");
  const size_t written = fwrite(signature, 1, size, out);
  return fclose(out) == 0 && written == size ? 0 : fail("cannot write the signature");
}
