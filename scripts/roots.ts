// Packs Node's root certificates (Mozilla's list) into the table that runtime-c/system/bearssl-chain.c reads.
// A root's name is needed only to find it, so the table holds a hash of the name in its place.
import { X509Certificate } from "node:crypto";
import { rootCertificates } from "node:tls";

const TLS_CURVE_NUMBERS: Record<string, number> = { "P-256": 23, "P-384": 24, "P-521": 25 };
const VERSION_TAG = 0xa0;
const BYTES_PER_LINE = 32;

/** The DER elements directly inside a constructed one, each with its tag and length. */
function childrenOf(element: Buffer): Buffer[] {
  const headerSize = (at: number): number => 2 + (element[at + 1] < 0x80 ? 0 : element[at + 1] - 0x80);
  const children: Buffer[] = [];
  for (let at = headerSize(0); at < element.length; ) {
    const header = headerSize(at);
    const end = at + header + (header === 2 ? element[at + 1] : element.readUIntBE(at + 2, header - 2));
    children.push(element.subarray(at, end));
    at = end;
  }
  return children;
}

function subjectOf(certificate: X509Certificate): Buffer {
  const fields = childrenOf(childrenOf(certificate.raw)[0]);
  return fields[fields[0][0] === VERSION_TAG ? 5 : 4];
}

/** 32-bit FNV-1a. */
function hashOfName(name: Buffer): number {
  return name.reduce((hash, byte) => Math.imul(hash ^ byte, 0x01000193), 0x811c9dc5) >>> 0;
}

/** A curve number (0 for RSA), a four-byte exponent (0 for a curve), and the modulus or the uncompressed point. */
function keyOf({ publicKey }: X509Certificate): Buffer {
  const { crv, e, n, x, y } = publicKey.export({ format: "jwk" });
  const bytes = (text = ""): Buffer => Buffer.from(text, "base64url");
  if (crv === undefined) return Buffer.concat([Buffer.alloc(5 - bytes(e).length), bytes(e), bytes(n)]);
  if (!(crv in TLS_CURVE_NUMBERS)) throw new Error(`a root certificate uses ${crv}, which BearSSL lacks`);
  return Buffer.concat([Buffer.of(TLS_CURVE_NUMBERS[crv], 0, 0, 0, 0, 4), bytes(x), bytes(y)]);
}

function entryOf(pem: string): string {
  const certificate = new X509Certificate(pem);
  const key = keyOf(certificate);
  const entry = Buffer.concat([Buffer.alloc(6), key]);
  entry.writeUInt16BE(key.length);
  entry.writeUInt32BE(hashOfName(subjectOf(certificate)), 2);
  const lines = [`/* ${certificate.subject.split("\n").at(-1)?.replace(/[^\w .=-]/g, "")} */`];
  for (let at = 0; at < entry.length; at += BYTES_PER_LINE) {
    lines.push(`${entry.subarray(at, at + BYTES_PER_LINE).join(",")},`);
  }
  return lines.join("\n");
}

export function rootsSource(): string {
  const notice = "/* Generated from Mozilla's root certificates (MPL 2.0) by scripts/roots.ts. */";
  return `${notice}\nconst unsigned char ts_roots[] = {\n${rootCertificates.map(entryOf).join("\n")}\n0, 0};\n`;
}
