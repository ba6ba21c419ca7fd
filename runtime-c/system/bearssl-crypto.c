#include "system/posix.h"
#include "system/bearssl-crypto.h"

#include "system/bearssl-library.h"

#define HASH(handle) ((br_sha256_context *)(void *)TS_BYTES_DATA(handle))
#define GENERATOR(handle) ((br_hmac_drbg_context *)(void *)TS_BYTES_DATA(handle))
#define RANGE(view) (view)->data, (size_t)(view)->length

ts_ref ts_sha256_new(void) {
  ts_ref hash = ts_bytes_new(sizeof(br_sha256_context));
  br_sha256_init(HASH(hash));
  return hash;
}

void ts_sha256_update(ts_ref hash, ts_view *data) {
  br_sha256_update(HASH(hash), RANGE(data));
}

void ts_sha256_digest(ts_ref hash, ts_view *digest) {
  br_sha256_out(HASH(hash), digest->data);
}

static void authenticate(const br_hmac_key_context *key, const void *data, size_t size, void *digest) {
  br_hmac_context hmac;
  br_hmac_init(&hmac, key, 0);
  br_hmac_update(&hmac, data, size);
  br_hmac_out(&hmac, digest);
}

void ts_hmac_sha256(ts_view *key, ts_view *data, ts_view *digest) {
  br_hmac_key_context prepared;
  br_hmac_key_init(&prepared, &br_sha256_vtable, RANGE(key));
  authenticate(&prepared, RANGE(data), digest->data);
}

void ts_pbkdf2_block(ts_view *password, ts_view *salt, ts_i32 iterations, ts_view *block) {
  br_hmac_key_context prepared;
  unsigned char link[br_sha256_SIZE], *sum = TS_BYTES(block);
  int i;
  br_hmac_key_init(&prepared, &br_sha256_vtable, RANGE(password));
  authenticate(&prepared, RANGE(salt), link);
  memcpy(sum, link, sizeof link);
  while (--iterations > 0) {
    authenticate(&prepared, link, sizeof link, link);
    for (i = 0; i < br_sha256_SIZE; i++) sum[i] ^= link[i];
  }
}

void ts_chacha20_poly1305(ts_view *key, ts_view *nonce, ts_view *data, ts_view *associated, ts_view *tag, int encrypt) {
  br_poly1305_ctmul_run(key->data, nonce->data, RANGE(data), RANGE(associated), tag->data, br_chacha20_ct_run, encrypt);
}

ts_ref ts_generator_new(void) {
  ts_ref generator = ts_bytes_new(sizeof(br_hmac_drbg_context));
  br_hmac_drbg_init(GENERATOR(generator), &br_sha256_vtable, "", 0);
  return generator;
}

void ts_generator_mix(ts_ref generator, ts_view *data) {
  br_hmac_drbg_update(GENERATOR(generator), RANGE(data));
}

void ts_generator_fill(ts_ref generator, ts_view *output) {
  br_hmac_drbg_generate(GENERATOR(generator), RANGE(output));
}
