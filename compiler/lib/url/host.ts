// Hosts, by the URL Standard. Each parser returns the canonical text, or undefined for a bad host.

import { codeUnit, floor, stringOfUnit } from "../intrinsics.ts";
import { formatAddress } from "../net/address.ts";
import { decodeUtf8, parseDigits } from "../system/bytes.ts";
import { percentDecode, percentEncode } from "../text/uri.ts";

const FORBIDDEN = "\0\t\n\r #/:<>?@[\\]^|";

/** The position of the first of some characters from `from` on, or the text's length. */
export function findAny(text: string, characters: string, from: number): number {
  let at = from;
  while (at < text.length && !characters.includes(stringOfUnit(codeUnit(text, at)))) at++;
  return at;
}

/** A decimal, octal or hexadecimal number, or -1. */
function parseIpv4Part(part: string): number {
  if (part.startsWith("0x")) return parseDigits(`0${part.slice(2)}`, 16);
  return parseDigits(part, part.startsWith("0") ? 8 : 10);
}

function parseIpv4(parts: string[]): string | undefined {
  let address = 0;
  let room = 0x100000000;
  for (let index = 0; index < parts.length; index++) {
    // The last part fills all the bytes that are left.
    const limit = index === parts.length - 1 ? room : 256;
    const value = parseIpv4Part(parts[index]);
    if (value < 0 || value >= limit || index > 3) return undefined;
    room /= limit;
    address += value * room;
  }
  return formatAddress(address | 0);
}

/** The groups of one side of `::`. A bad one is -1. */
function ipv6Groups(text: string, mayEndInIpv4: boolean): number[] {
  const groups: number[] = [];
  const parts = text === "" ? [] : text.split(":");
  for (let index = 0; index < parts.length; index++) {
    const part = parts[index];
    const bytes = part.split(".");
    if (mayEndInIpv4 && index === parts.length - 1 && parseIpv4(bytes) === part) {
      for (let at = 0; at < 4; at += 2) groups.push(parseDigits(bytes[at]) * 256 + parseDigits(bytes[at + 1]));
    } else {
      groups.push(part.length > 4 ? -1 : parseDigits(part, 16));
    }
  }
  return groups;
}

function parseIpv6(text: string): string | undefined {
  const gap = text.indexOf("::");
  const groups = ipv6Groups(gap < 0 ? text : text.slice(0, gap), gap < 0);
  if (gap >= 0) {
    const after = ipv6Groups(text.slice(gap + 2), true);
    do groups.push(0);
    while (groups.length + after.length < 8);
    for (const group of after) groups.push(group);
  }
  if (groups.length !== 8 || groups.includes(-1)) return undefined;
  let written = ":";
  for (const group of groups) written += `${group.toString(16)}:`;
  for (let zeros = ":0:0:0:0:0:0:0:0:"; zeros.length > 3; zeros = zeros.slice(2)) {
    const at = written.indexOf(zeros);
    if (at >= 0) return `[${written.slice(1, at)}::${written.slice(at + zeros.length, -1)}]`;
  }
  return `[${written.slice(1, -1)}]`;
}

function adaptBias(delta: number, count: number, isFirst: boolean): number {
  let scaled = floor(delta / (isFirst ? 700 : 2));
  let bias = 0;
  for (scaled += floor(scaled / count); scaled > 455; bias += 36) scaled = floor(scaled / 35);
  return bias + floor((36 * scaled) / (scaled + 38));
}

function punycodeNumber(value: number, bias: number): string {
  const digits = "abcdefghijklmnopqrstuvwxyz0123456789";
  let text = "";
  let rest = value;
  for (let place = 36; ; place += 36) {
    const threshold = Math.min(Math.max(place - bias, 1), 26);
    if (rest < threshold) return text + digits[rest];
    text += digits[threshold + ((rest - threshold) % (36 - threshold))];
    rest = floor((rest - threshold) / (36 - threshold));
  }
}

/** A label in ASCII, by RFC 3492. */
function toPunycode(label: string): string {
  const points: number[] = [];
  let basic = "";
  for (const character of label) {
    points.push(character.codePointAt(0) ?? 0);
    if (character < "\x80") basic += character;
  }
  if (basic === label) return label;
  let text = basic === "" ? "xn--" : `xn--${basic}-`;
  let bias = 72;
  let delta = 0;
  for (let done = basic.length, floorPoint = 128; done < points.length; delta++) {
    let next = 0x110000;
    for (const point of points) if (point >= floorPoint && point < next) next = point;
    delta += (next - floorPoint) * (done + 1);
    for (const point of points) {
      if (point < next) delta++;
      if (point !== next) continue;
      text += punycodeNumber(delta, bias);
      bias = adaptBias(delta, done + 1, done === basic.length);
      delta = 0;
      done++;
    }
    floorPoint = next + 1;
  }
  return text;
}

export function parseHost(text: string, isSpecial: boolean): string | undefined {
  if (text.startsWith("[")) return text.endsWith("]") ? parseIpv6(text.slice(1, -1)) : undefined;
  if (!isSpecial) return findAny(text, FORBIDDEN, 0) < text.length ? undefined : percentEncode(text, "");
  const domain = decodeUtf8(percentDecode(text)).toLowerCase();
  for (const character of domain) {
    const isControl = character < " " || (character >= "\x7f" && character <= "\xa0");
    if (isControl || character === "%" || character === "\ufffd" || FORBIDDEN.includes(character)) return undefined;
  }
  const labels = domain.split(".");
  const parts = labels.length > 1 && domain.endsWith(".") ? labels.slice(0, -1) : labels;
  const last = parts[parts.length - 1];
  if (parseDigits(last) >= 0 || parseIpv4Part(last) >= 0) return parseIpv4(parts);
  return domain === "" ? undefined : labels.map(toPunycode).join(".");
}
