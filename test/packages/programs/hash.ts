import { base32, base58, bech32, hex } from "@scure/base";
import { hash, SHA256 } from "@stablelib/sha256";

for (const size of [0, 1, 55, 56, 64, 1000]) {
  const bytes = Uint8Array.from({ length: size }, (_, index) => index * 37);
  const digest = hash(bytes);
  const inParts = new SHA256().update(bytes.subarray(0, 30)).update(bytes.subarray(30)).digest();
  const address = bech32.encode("test", bech32.toWords(digest));
  console.log(hex.encode(digest), base58.encode(inParts), address, base32.decode(base32.encode(digest)));
}
try {
  base58.decode("0OIl");
} catch (error) {
  console.log((error as Error).message);
}
