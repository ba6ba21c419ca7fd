/* BearSSL's primitives. The caller supplies outputs of the right size and checks the sizes of keys and nonces. */
#ifndef TS_SYSTEM_BEARSSL_CRYPTO_H
#define TS_SYSTEM_BEARSSL_CRYPTO_H

#include "core/runtime.h"

ts_ref ts_md5_new(void);
ts_ref ts_sha1_new(void);
ts_ref ts_sha224_new(void);
ts_ref ts_sha256_new(void);
ts_ref ts_sha384_new(void);
ts_ref ts_sha512_new(void);
ts_i32 ts_hash_size(ts_ref hash);
ts_ref ts_hash_copy(ts_ref hash);
void ts_hash_update(ts_ref hash, ts_view *data);
void ts_hash_digest(ts_ref hash, ts_view *digest);

/* In these, `hash` only names the algorithm. */
ts_ref ts_hmac_new(ts_ref hash, ts_view *key);
void ts_hmac_update(ts_ref hmac, ts_view *data);
void ts_hmac_digest(ts_ref hmac, ts_view *digest);

/* One block of PBKDF2, as long as a digest. `salt` already ends with the block's number. */
void ts_pbkdf2_block(ts_ref hash, ts_view *password, ts_view *salt, ts_i32 iterations, ts_view *block);

/* Encrypts or decrypts `data` in place, and computes the 16-byte tag of its encrypted form. */
void ts_chacha20_poly1305(ts_view *key, ts_view *nonce, ts_view *data, ts_view *associated, ts_view *tag, int encrypt);

/* An HMAC-DRBG. Each call to ts_generator_fill also moves the state on, so that earlier output cannot be recovered. */
ts_ref ts_generator_new(void);
void ts_generator_mix(ts_ref generator, ts_view *data);
void ts_generator_fill(ts_ref generator, ts_view *output);

#endif
