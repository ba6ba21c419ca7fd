// Hashes, key derivation and randomness, from BearSSL. There are no ciphers or public keys.

export { getHashes } from "./crypto/algorithms.ts";
export { hkdf, hkdfSync, pbkdf2, pbkdf2Sync } from "./crypto/derivation.ts";
export { createHash, createHmac, Hash, Hmac, hash, timingSafeEqual } from "./crypto/hash.ts";
export { createPublicKey, createPublicKey as createPrivateKey, createSecretKey, KeyObject } from "./crypto/keys.ts";
export * from "./crypto/random.ts";
export { randomBytes as pseudoRandomBytes } from "./crypto/random.ts";
export * as subtle from "./crypto/subtle.ts";
export * as webcrypto from "./crypto/web.ts";
