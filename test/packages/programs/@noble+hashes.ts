import { blake3 } from "@noble/hashes/blake3.js";
import { hmac } from "@noble/hashes/hmac.js";
import { sha256, sha512 } from "@noble/hashes/sha2.js";
import { sha3_256 } from "@noble/hashes/sha3.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";

const data = utf8ToBytes("abc".repeat(100));
for (const digest of [sha256(data), sha512(data), sha3_256(data), blake3(data), hmac(sha256, data, data)])
  console.log(bytesToHex(digest));
