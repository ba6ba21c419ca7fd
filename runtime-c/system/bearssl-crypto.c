#include "system/posix.h"
#include "system/bearssl-crypto.h"

#include "system/bearssl-library.h"

/* A hash's context starts with a pointer to its algorithm. */
#define HASH(handle) ((const br_hash_class **)(void *)TS_BYTES_DATA(handle))
#define HMAC(handle) ((br_hmac_context *)(void *)TS_BYTES_DATA(handle))
#define GENERATOR(handle) ((br_hmac_drbg_context *)(void *)TS_BYTES_DATA(handle))
#define RANGE(view) (view)->data, (size_t)(view)->length

static ts_ref hash_new(const br_hash_class *algorithm) {
  ts_ref hash = ts_bytes_new((ts_i32)algorithm->context_size);
  algorithm->init(HASH(hash));
  return hash;
}

ts_ref ts_md5_new(void) {
  return hash_new(&br_md5_vtable);
}

ts_ref ts_sha1_new(void) {
  return hash_new(&br_sha1_vtable);
}

ts_ref ts_sha224_new(void) {
  return hash_new(&br_sha224_vtable);
}

ts_ref ts_sha256_new(void) {
  return hash_new(&br_sha256_vtable);
}

ts_ref ts_sha384_new(void) {
  return hash_new(&br_sha384_vtable);
}

ts_ref ts_sha512_new(void) {
  return hash_new(&br_sha512_vtable);
}

ts_i32 ts_hash_size(ts_ref hash) {
  return (ts_i32)((*HASH(hash))->desc >> BR_HASHDESC_OUT_OFF & BR_HASHDESC_OUT_MASK);
}

ts_ref ts_hash_copy(ts_ref hash) {
  ts_ref copy = hash_new(*HASH(hash));
  memcpy(TS_BYTES_DATA(copy), TS_BYTES_DATA(hash), (*HASH(hash))->context_size);
  return copy;
}

void ts_hash_update(ts_ref hash, ts_view *data) {
  (*HASH(hash))->update(HASH(hash), RANGE(data));
}

void ts_hash_digest(ts_ref hash, ts_view *digest) {
  (*HASH(hash))->out(HASH(hash), digest->data);
}

ts_ref ts_hmac_new(ts_ref hash, ts_view *key) {
  br_hmac_key_context prepared;
  ts_ref hmac;
  br_hmac_key_init(&prepared, *HASH(hash), RANGE(key));
  hmac = ts_bytes_new(sizeof(br_hmac_context));
  br_hmac_init(HMAC(hmac), &prepared, 0);
  return hmac;
}

void ts_hmac_update(ts_ref hmac, ts_view *data) {
  br_hmac_update(HMAC(hmac), RANGE(data));
}

void ts_hmac_digest(ts_ref hmac, ts_view *digest) {
  br_hmac_out(HMAC(hmac), digest->data);
}

static void authenticate(const br_hmac_key_context *key, const void *data, size_t size, void *digest) {
  br_hmac_context hmac;
  br_hmac_init(&hmac, key, 0);
  br_hmac_update(&hmac, data, size);
  br_hmac_out(&hmac, digest);
}

void ts_pbkdf2_block(ts_ref hash, ts_view *password, ts_view *salt, ts_i32 iterations, ts_view *block) {
  br_hmac_key_context prepared;
  unsigned char link[br_sha512_SIZE], *sum = TS_BYTES(block);
  size_t i, size = (size_t)block->length;
  br_hmac_key_init(&prepared, *HASH(hash), RANGE(password));
  authenticate(&prepared, RANGE(salt), link);
  memcpy(sum, link, size);
  while (--iterations > 0) {
    authenticate(&prepared, link, size, link);
    for (i = 0; i < size; i++) sum[i] ^= link[i];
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
