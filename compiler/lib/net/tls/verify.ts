// Judges a server's certificates. They may come in any order, with extras, and with more than one way to a root.

import { concatBytes, equalBytes, lowerAscii } from "../../system/bytes.ts";
import { SystemError } from "../../system/errors.ts";
import { ts_chain_validate } from "../../system/native/tls.ts";
import { formatAddress, parseAddress } from "../address.ts";
import { type Anchor, anchorsFor, authorityFile } from "./authorities.ts";
import { Certificate } from "./certificate.ts";
import { isProven, keepProof, proofOf } from "./proofs.ts";

const DAY = 86_400_000;
/** Bounds the work that a tangle of certificates can cause. */
const MOST_STEPS = 24;

/** By BearSSL's BR_ERR_X509_ numbers. */
function describeFault(number: number): string {
  if (number === 49) return "it uses an algorithm that is not supported, such as SHA-1 or RSA-PSS";
  if (number === 50) return "it has an RSA key or signature of more than 4096 bits";
  if (number === 52) return "its signature is wrong";
  if (number === 57) return "it has a critical extension that is not supported";
  if (number === 58) return "its issuer is not a certificate authority, or is too far below one that limits its chains";
  if (number === 59) return "its key may not be used for this purpose";
  if (number === 60) return "its RSA key is shorter than 2048 bits";
  return `it is malformed (BearSSL error ${number})`;
}

/** A certificate's text is the server's to choose, and ends up on a terminal. */
function printable(text: string): string {
  let shown = "";
  for (const character of text.slice(0, 200)) shown += character >= " " && character <= "~" ? character : "?";
  return shown;
}

function matchesHost(pattern: string, host: string): boolean {
  if (!pattern.startsWith("*.")) return pattern === host;
  const dot = host.indexOf(".");
  return dot > 0 && pattern.includes(".", 2) && pattern.slice(1) === host.slice(dot);
}

function splitChain(chain: Uint8Array): Certificate[] {
  const certificates: Certificate[] = [];
  for (let at = 0; at + 2 <= chain.length; ) {
    const end = at + 2 + ((chain[at] << 8) | chain[at + 1]);
    certificates.push(new Certificate(chain.subarray(at + 2, end)));
    at = end;
  }
  return certificates;
}

function joinChain(certificates: readonly Certificate[]): Uint8Array {
  const parts: Uint8Array[] = [];
  for (const { bytes } of certificates) {
    const length = new Uint8Array(2);
    length[0] = bytes.length >> 8;
    length[1] = bytes.length;
    parts.push(length, bytes);
  }
  return concatBytes(parts);
}

class Verifier {
  private readonly host: string;
  private readonly authorities: Certificate[] | undefined;
  private readonly time = Date.now();
  private readonly timeText = new Date(this.time).toISOString().slice(0, 19).replace("T", " ");
  private offered: Certificate[] = [];
  private steps = 0;
  /** What was wrong with the first path that reached a trusted name. */
  private fault: SystemError | undefined;
  private unknownIssuer = "";

  constructor(host: string, authorities: Certificate[] | undefined) {
    this.authorities = authorities;
    this.host = host;
  }

  verify(chain: Uint8Array): void {
    try {
      this.offered = splitChain(chain);
    } catch {
      throw this.invalid("it is malformed");
    }
    const leaf = this.offered[0];
    if (!this.reachesAnchor([leaf])) throw this.fault ?? this.untrusted();
    const address = parseAddress(this.host);
    const isNamed =
      address === undefined
        ? leaf.hosts.some((pattern) => matchesHost(lowerAscii(pattern), this.host))
        : leaf.addresses.includes(address);
    if (isNamed) return;
    const names = printable(leaf.hosts.concat(leaf.addresses.map(formatAddress)).join(", "));
    throw this.error(
      "CERT_NAME_MISMATCH",
      `has the wrong name: it does not match that host, but is for ${names || "no host"}`,
    );
  }

  private reachesAnchor(path: Certificate[]): boolean {
    const last = path[path.length - 1];
    for (const anchor of anchorsFor(last, this.authorities)) {
      const fault = this.faultOf(path, anchor);
      if (fault === undefined) return true;
      // An authority that only has the issuer's name says less than the fault of a path that is signed.
      if (this.fault === undefined || this.fault.code === "CERT_UNTRUSTED") this.fault = fault;
    }
    this.unknownIssuer = last.issuerName;
    return this.offered.some(
      (next) =>
        !path.includes(next) &&
        equalBytes(next.subject, last.issuer) &&
        this.steps++ < MOST_STEPS &&
        this.reachesAnchor([...path, next]),
    );
  }

  private faultOf(path: Certificate[], anchor: Anchor): SystemError | undefined {
    for (const certificate of anchor.certificate === undefined ? path : [...path, anchor.certificate]) {
      const fault = this.faultOfOne(certificate, certificate === path[0]);
      if (fault !== undefined) return fault;
    }
    if (anchor.key === undefined) {
      return this.invalid("its authority's key is not supported: use RSA of up to 4096 bits, P-256, P-384 or P-521");
    }
    const chain = joinChain(path);
    const proof = proofOf(chain, anchor.key);
    if (isProven(proof)) return undefined;
    const { issuer, issuerName } = path[path.length - 1];
    const result = ts_chain_validate(chain, issuer, anchor.key, Math.floor(this.time / DAY), (this.time % DAY) / 1000);
    // BearSSL's "not trusted": an authority has the issuer's name, but another key.
    if (result === 62) {
      this.unknownIssuer = issuerName;
      return this.untrusted();
    }
    if (result !== 0) return this.invalid(describeFault(result));
    keepProof(proof);
    return undefined;
  }

  private faultOfOne(certificate: Certificate, isLeaf: boolean): SystemError | undefined {
    const whose = isLeaf ? "" : `depends on "${printable(certificate.subjectName)}", which `;
    const clock =
      `UTC. This machine's clock says ${this.timeText} UTC; if that is wrong, set it in System Preferences ` +
      "(Date & Time) or with `sudo date`";
    if (this.timeText < certificate.notBefore) {
      return this.error(
        "CERT_NOT_YET_VALID",
        `${whose}is not yet valid: it starts on ${printable(certificate.notBefore)} ${clock}`,
      );
    }
    if (this.timeText > certificate.notAfter) {
      return this.error("CERT_HAS_EXPIRED", `${whose}expired on ${printable(certificate.notAfter)} ${clock}`);
    }
    if (!certificate.isForServers) return this.invalid("it is not meant for servers");
    // BearSSL would ignore those that are not marked critical.
    return certificate.hasNameConstraints
      ? this.invalid("its issuer has name constraints, which are not supported")
      : undefined;
  }

  private untrusted(): SystemError {
    const file = authorityFile();
    const advice =
      this.authorities !== undefined
        ? "It is not in the option `ca`"
        : file === undefined
          ? "To trust it, set SSL_CERT_FILE to a file with its certificate"
          : `It is not in SSL_CERT_FILE (${file})`;
    return this.error(
      "CERT_UNTRUSTED",
      `is not trusted: it comes from an unknown authority, "${printable(this.unknownIssuer)}". ${advice}`,
    );
  }

  private invalid(reason: string): SystemError {
    return this.error("CERT_INVALID", `is not valid: ${reason}`);
  }

  private error(code: string, problem: string): SystemError {
    return new SystemError(code, `the certificate of ${this.host} ${problem}`);
  }
}

/** Throws unless a chain, in the form that bearssl-tls.h describes, is good for a host named in lower case. */
export function verifyChain(chain: Uint8Array, host: string, authorities?: Certificate[]): void {
  new Verifier(host, authorities).verify(chain);
}
