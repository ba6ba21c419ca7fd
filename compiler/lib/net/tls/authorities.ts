// Whom to trust: the certificates in SSL_CERT_FILE if that is set, and otherwise the built-in authorities.

import { readBytes } from "../../node/fs/descriptors.ts";
import { decodeBase64, decodeLatin1, equalBytes } from "../../system/bytes.ts";
import { setting } from "../../system/environment.ts";
import { SystemError } from "../../system/errors.ts";
import { ts_root_key } from "../../system/native/tls.ts";
import { Certificate, hashOfName } from "./certificate.ts";

const PEM_START = "-----BEGIN CERTIFICATE-----";
const DER_START = 0x30;
/** RSA with 4,096 bits, in the form that bearssl-tls.h describes. */
const LARGEST_KEY = 517;

let loadedPath = "";
let loaded: Certificate[] = [];

/** Reads PEM, whatever its line ends and the text around it, or one DER certificate. */
export function parseCertificates(bytes: Uint8Array): Certificate[] {
  // Dropping zeros lets a file that was saved as UTF-16 through.
  const blocks = decodeLatin1(bytes).replaceAll("\0", "").split(PEM_START).slice(1);
  if (blocks.length > 0) return blocks.map((block) => new Certificate(decodeBase64(block.split("-")[0])));
  if (bytes[0] !== DER_START) throw new Error("it holds no certificate in PEM or DER form");
  return [new Certificate(bytes)];
}

export function authorityFile(): string | undefined {
  return setting("SSL_CERT_FILE");
}

function certificatesIn(path: string): Certificate[] {
  try {
    if (path !== loadedPath) loaded = parseCertificates(readBytes(path));
  } catch (error) {
    throw new SystemError(
      "ERR_TLS",
      `cannot use the certificate file SSL_CERT_FILE=${path}: ${(error as Error).message}`,
    );
  }
  loadedPath = path;
  return loaded;
}

export interface Anchor {
  /** Undefined for a kind or size that BearSSL cannot use. */
  key: Uint8Array | undefined;
  /** Absent for a built-in authority. */
  certificate: Certificate | undefined;
}

/** The trusted keys that may have signed a certificate. `chosen` takes the place of all other authorities. */
export function anchorsFor(issued: Certificate, chosen: Certificate[] | undefined): Anchor[] {
  const anchors: Anchor[] = [];
  const path = authorityFile();
  const listed = chosen ?? (path === undefined ? undefined : certificatesIn(path));
  if (listed !== undefined) {
    for (const certificate of listed) {
      const key = (certificate.key?.length ?? 0) > LARGEST_KEY ? undefined : certificate.key;
      if (!equalBytes(certificate.subject, issued.issuer)) continue;
      // A server's self-signed certificate vouches for itself and for nothing else.
      if (certificate.isAuthority || equalBytes(certificate.bytes, issued.bytes)) anchors.push({ key, certificate });
    }
    return anchors;
  }
  for (;;) {
    const key = new Uint8Array(LARGEST_KEY);
    const size = ts_root_key(hashOfName(issued.issuer), anchors.length, key);
    if (size === 0) return anchors;
    anchors.push({ key: key.subarray(0, size), certificate: undefined });
  }
}
