// Packs Node's root certificates (Mozilla's list) into the table that runtime-c/system/bearssl-chain.c reads.
// A root's name is needed only to find it, so the table holds a hash of the name in its place.
import { X509Certificate } from "node:crypto";
import { rootCertificates } from "node:tls";
import { Certificate, hashOfName } from "../compiler/lib/net/tls/certificate.ts";

const BYTES_PER_LINE = 32;

function entryOf(pem: string): string {
  const { raw, subject: name } = new X509Certificate(pem);
  const { key, subject } = new Certificate(raw);
  if (key === undefined) throw new Error(`the root certificate ${name} has a kind of key that BearSSL lacks`);
  const entry = Buffer.concat([Buffer.alloc(6), key]);
  entry.writeUInt16BE(key.length);
  entry.writeInt32BE(hashOfName(subject), 2);
  const lines = [`/* ${name.slice(name.lastIndexOf("\n") + 1).replace(/[^\w .=-]/g, "")} */`];
  for (let at = 0; at < entry.length; at += BYTES_PER_LINE) {
    lines.push(`${entry.subarray(at, at + BYTES_PER_LINE).join(",")},`);
  }
  return lines.join("\n");
}

export function rootsSource(): string {
  const notice = "/* Generated from Mozilla's root certificates (MPL 2.0) by scripts/roots.ts. */";
  return `${notice}\nconst unsigned char ts_roots[] = {\n${rootCertificates.map(entryOf).join("\n")}\n0, 0};\n`;
}
