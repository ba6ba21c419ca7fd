// Makes X.509 certificates, good and bad, for servers on loopback.
import { generateKeyPairSync, type KeyObject, randomBytes, sign, X509Certificate } from "node:crypto";

export const HOUR = 3_600_000;

export type KeyKind = "P-256" | "P-384" | "P-521" | "RSA-1024" | "RSA-2048" | "secp256k1";

export interface Identity {
  name: string;
  privateKey: KeyObject;
  publicKey: KeyObject;
  /** The certificate and the private key, in PEM. */
  cert: string;
  key: string;
}

export interface CertificateOptions {
  /** Self-signed without one. */
  issuer?: Identity;
  /** A new key of this kind, or that of an existing certificate, as in cross-signing. */
  key?: KeyKind | Identity;
  isAuthority?: boolean;
  /** Host names and IPv4 addresses. */
  hosts?: string[];
  /** Milliseconds from now. */
  starts?: number;
  ends?: number;
  isForClientsOnly?: boolean;
  /** Marks the extended key usage, for clients or for servers, as critical. */
  hasCriticalUsage?: boolean;
  /** How many authorities may follow this one. */
  pathLength?: number;
  /** Has no extensions. */
  isVersion1?: boolean;
}

function der(tag: number, ...parts: (Uint8Array | string)[]): Buffer {
  const content = Buffer.concat(parts.map((part) => Buffer.from(part)));
  const size = content.length;
  const length = size < 0x80 ? [size] : size < 0x100 ? [0x81, size] : [0x82, size >> 8, size & 0xff];
  return Buffer.concat([Buffer.of(tag, ...length), content]);
}

const TRUE = der(0x01, Buffer.of(0xff));
const sequence = (...parts: Buffer[]) => der(0x30, ...parts);
const identifier = (hex: string) => der(0x06, Buffer.from(hex, "hex"));
const nameOf = (name: string) => sequence(der(0x31, sequence(identifier("550403"), der(0x0c, name))));
const extension = (hex: string, ...items: Buffer[]) => sequence(identifier(hex), der(0x04, sequence(...items)));
const timeIn = (offset: number) =>
  der(0x17, new Date(Date.now() + offset).toISOString().replace(/^..|[-:T]|\.\d+/g, ""));
const hostName = (host: string) =>
  /^[\d.]+$/.test(host) ? der(0x87, Buffer.from(host.split(".").map(Number))) : der(0x82, host);

function keysOf(key: KeyKind | Identity) {
  if (typeof key !== "string") return key;
  if (key.startsWith("RSA")) return generateKeyPairSync("rsa", { modulusLength: Number(key.slice(4)) });
  return generateKeyPairSync("ec", { namedCurve: key });
}

export function certify(name: string, options: CertificateOptions = {}): Identity {
  const { issuer, isAuthority, hosts, starts = -HOUR, ends = 24 * HOUR } = options;
  const { publicKey, privateKey } = keysOf(options.key ?? "P-256");
  const signer = issuer?.privateKey ?? privateKey;
  const algorithm =
    signer.asymmetricKeyType === "rsa"
      ? sequence(identifier("2a864886f70d01010c"), der(0x05))
      : sequence(identifier("2a8648ce3d040303"));
  const pathLength = options.pathLength === undefined ? [] : [der(0x02, Buffer.of(options.pathLength))];
  const extensions = [isAuthority ? extension("551d13", TRUE, ...pathLength) : extension("551d13")];
  if (hosts) extensions.push(extension("551d11", ...hosts.map(hostName)));
  const usage = identifier(options.isForClientsOnly ? "2b06010505070302" : "2b06010505070301");
  if (options.hasCriticalUsage) extensions.push(sequence(identifier("551d25"), TRUE, der(0x04, sequence(usage))));
  else if (options.isForClientsOnly) extensions.push(extension("551d25", usage));
  const fields = [
    der(0x02, Buffer.of(1), randomBytes(8)),
    algorithm,
    nameOf(issuer?.name ?? name),
    sequence(timeIn(starts), timeIn(ends)),
    nameOf(name),
    publicKey.export({ type: "spki", format: "der" }),
  ];
  const body = options.isVersion1
    ? sequence(...fields)
    : sequence(der(0xa0, der(0x02, Buffer.of(2))), ...fields, der(0xa3, sequence(...extensions)));
  const whole = sequence(body, algorithm, der(0x03, Buffer.of(0), sign("sha384", body, signer)));
  const key = privateKey.export({ type: "pkcs8", format: "pem" }).toString();
  return { name, publicKey, privateKey, cert: new X509Certificate(whole).toString(), key };
}

export function authority(name: string, options: CertificateOptions = {}): Identity {
  return certify(name, { isAuthority: true, ...options });
}

export function serverIdentity(issuer: Identity | undefined, options: CertificateOptions = {}): Identity {
  return certify("server", { issuer, hosts: ["localhost", "127.0.0.1"], ...options });
}
