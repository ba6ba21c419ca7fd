// Reads what path building and name checks need from an X.509 certificate. BearSSL verifies the signatures.
// The script that writes the table of built-in authorities runs this file under Node, so it calls no C.

const BOOLEAN = 0x01;
const UTC_TIME = 0x17;
const SEQUENCE = 0x30;
const DNS_NAME = 0x82;
const IP_ADDRESS = 0x87;
const VERSION = 0xa0;
const EXTENSIONS = 0xa3;

// Object identifiers, as their encoded bytes.
const COMMON_NAME = "\x55\x04\x03";
const ALTERNATIVE_NAMES = "\x55\x1d\x11";
const BASIC_CONSTRAINTS = "\x55\x1d\x13";
const NAME_CONSTRAINTS = "\x55\x1d\x1e";
const EXTENDED_KEY_USAGE = "\x55\x1d\x25";
const ANY_USAGE = "\x55\x1d\x25\x00";
const SERVER_USAGE = "\x2b\x06\x01\x05\x05\x07\x03\x01";
const RSA = "\x2a\x86\x48\x86\xf7\x0d\x01\x01\x01";
/** P-256, P-384 and P-521, which TLS numbers from 23. */
const CURVES = ["\x2a\x86\x48\xce\x3d\x03\x01\x07", "\x2b\x81\x04\x00\x22", "\x2b\x81\x04\x00\x23"];
const FIRST_CURVE = 23;
const KEY_PREFIX = 5;

function malformed(): Error {
  return new Error("malformed certificate");
}

/** A DER element. */
class Element {
  readonly tag: number;
  /** With the tag and length. */
  readonly whole: Uint8Array;
  readonly content: Uint8Array;

  /** Reads the element at the start of `bytes`. */
  constructor(bytes: Uint8Array) {
    if (bytes.length < 2) throw malformed();
    const start = bytes[1] < 0x80 ? 2 : 2 + (bytes[1] & 0x7f);
    if (start > 5 || start > bytes.length) throw malformed();
    let size = bytes[1] < 0x80 ? bytes[1] : 0;
    for (let i = 2; i < start; i++) size = (size << 8) | bytes[i];
    if (start + size > bytes.length) throw malformed();
    this.tag = bytes[0];
    this.whole = bytes.subarray(0, start + size);
    this.content = bytes.subarray(start, start + size);
  }

  children(least = 0): Element[] {
    const children: Element[] = [];
    for (let rest = this.content; rest.length > 0; ) {
      const child = new Element(rest);
      children.push(child);
      rest = rest.subarray(child.whole.length);
    }
    if (children.length < least) throw malformed();
    return children;
  }

  text(): string {
    let text = "";
    for (let i = 0; i < this.content.length; i++) text += String.fromCharCode(this.content[i]);
    return text;
  }
}

/** As "2001-03-24 18:00:00", which compares as times do. */
function readTime(element: Element): string {
  let digits = element.text();
  if (element.tag === UTC_TIME) digits = (digits < "50" ? "20" : "19") + digits;
  let time = digits.slice(0, 4);
  for (let i = 0; i < 5; i++) time += "-- ::".charAt(i) + digits.slice(4 + 2 * i, 6 + 2 * i);
  return time;
}

function commonName(name: Element): string {
  let found = "";
  for (const part of name.children()) {
    const [type, value] = part.children(1)[0].children(2);
    if (type.text() === COMMON_NAME) found = value.text();
  }
  return found;
}

function withoutLeadingZero(integer: Uint8Array): Uint8Array {
  return integer.length > 1 && integer[0] === 0 ? integer.subarray(1) : integer;
}

/** In the form that bearssl-tls.h describes. Undefined for a kind of key that BearSSL cannot use. */
function readKey(info: Element): Uint8Array | undefined {
  const [algorithm, bits] = info.children(2);
  const identifiers = algorithm.children(1);
  let material = bits.content.subarray(1);
  let exponent: Uint8Array = new Uint8Array(0);
  let curve = 0;
  if (identifiers[0].text() === RSA) {
    const numbers = new Element(material).children(2);
    material = withoutLeadingZero(numbers[0].content);
    exponent = withoutLeadingZero(numbers[1].content);
  } else {
    curve = FIRST_CURVE + CURVES.indexOf(identifiers[identifiers.length - 1].text());
    if (curve < FIRST_CURVE) return undefined;
  }
  if (exponent.length >= KEY_PREFIX) return undefined;
  const key = new Uint8Array(KEY_PREFIX + material.length);
  key[0] = curve;
  key.set(exponent, KEY_PREFIX - exponent.length);
  key.set(material, KEY_PREFIX);
  return key;
}

export class Certificate {
  readonly bytes: Uint8Array;
  readonly issuer: Uint8Array;
  readonly subject: Uint8Array;
  readonly issuerName: string;
  readonly subjectName: string;
  /** In UTC. */
  readonly notBefore: string;
  readonly notAfter: string;
  readonly key: Uint8Array | undefined;
  /** The hosts that it is for, which may start with "*.". */
  hosts: string[];
  readonly addresses: number[] = [];
  isAuthority: boolean;
  isForServers = true;
  hasNameConstraints = false;

  /** Throws if the bytes are not a certificate. */
  constructor(bytes: Uint8Array) {
    const outer = new Element(bytes);
    if (outer.tag !== SEQUENCE) throw malformed();
    const fields = outer.children(3)[0].children(6);
    const isVersion1 = fields[0].tag !== VERSION;
    if (!isVersion1) fields.shift();
    if (fields.length < 6) throw malformed();
    const validity = fields[3].children(2);
    this.bytes = bytes;
    this.issuer = fields[2].whole;
    this.subject = fields[4].whole;
    this.issuerName = commonName(fields[2]);
    this.subjectName = commonName(fields[4]);
    // Version 1 has no extensions to say what it is. Some old roots have it, but so do many a server's own.
    this.isAuthority = isVersion1 && fields[2].text() === fields[4].text();
    this.notBefore = readTime(validity[0]);
    this.notAfter = readTime(validity[1]);
    this.key = readKey(fields[5]);
    this.hosts = [this.subjectName];
    const last = fields[fields.length - 1];
    if (last.tag !== EXTENSIONS) return;
    for (const extension of last.children(1)[0].children()) {
      const parts = extension.children(2);
      this.readExtension(parts[0].text(), parts[parts.length - 1].content);
    }
  }

  private readExtension(identifier: string, value: Uint8Array): void {
    const items = (): Element[] => new Element(value).children();
    if (identifier === NAME_CONSTRAINTS) this.hasNameConstraints = true;
    else if (identifier === BASIC_CONSTRAINTS) {
      this.isAuthority = items().some((item) => item.tag === BOOLEAN && item.text() !== "\0");
    } else if (identifier === EXTENDED_KEY_USAGE) {
      this.isForServers = items().some((item) => item.text() === SERVER_USAGE || item.text() === ANY_USAGE);
    } else if (identifier === ALTERNATIVE_NAMES) {
      this.hosts = [];
      for (const name of items()) {
        const bytes = name.content;
        if (name.tag === DNS_NAME) this.hosts.push(name.text());
        else if (name.tag === IP_ADDRESS && bytes.length === 4) {
          this.addresses.push((bytes[0] << 24) | (bytes[1] << 16) | (bytes[2] << 8) | bytes[3]);
        }
      }
    }
  }
}

/** FNV-1a. It only finds a built-in authority's key: trust rests on the signature. */
export function hashOfName(name: Uint8Array): number {
  let hash = 0x811c9dc5 | 0;
  for (let i = 0; i < name.length; i++) hash = Math.imul(hash ^ name[i], 0x01000193);
  return hash;
}
