import type { Random } from "./random.ts";

/** The first code point and the size of blocks rich in cases, marks and compositions. */
const BLOCKS = [
  [0x41, 58],
  [0xa0, 0x1b0],
  [0x300, 0x45],
  [0x370, 0x220],
  [0x900, 0x700],
  [0x1100, 0x100],
  [0x1e00, 0x400],
  [0x2c00, 0x800],
  [0xac00, 60],
  [0xfb00, 0x500],
  [0x10400, 0x50],
  [0x1d15e, 0x60],
];
const PROPERTIES = ["L", "Lu", "Ll", "M", "N", "P", "S", "Z", "C", "Alphabetic", "ID_Continue", "Emoji", "sc=Greek"];
const patterns = PROPERTIES.map((name) => new RegExp(`\\p{${name}}`, "u"));
const BYTES = [0, 0x41, 0x80, 0x90, 0xa0, 0xbb, 0xbf, 0xc0, 0xc3, 0xd8, 0xdc, 0xe0, 0xed, 0xef, 0xf0, 0xf4, 0xfe, 0xff];

function randomCharacter(random: Random): string {
  const [first, size] = random.pick(BLOCKS);
  return String.fromCodePoint(first + random.below(size));
}

export function unicodeCase(random: Random): string {
  const marks = random.several(2, () => String.fromCharCode(0x300 + random.below(0x46))).join("");
  const text = randomCharacter(random) + marks + randomCharacter(random);
  const forms = ["NFC", "NFD", "NFKC", "NFKD"].map((form) => text.normalize(form));
  const character = randomCharacter(random);
  const cases = [character.toUpperCase(), character.toLowerCase()];
  const properties = patterns.map((pattern) => Number(pattern.test(character))).join("");
  const folded = character < "\x80" ? [] : cases.map((other) => new RegExp(`^${character}$`, "i").test(other));
  return JSON.stringify([text, forms, forms[1].normalize(), character, cases, properties, folded]);
}

export function decoderCase(random: Random): string {
  const label = random.pick(["utf-8", "utf-8", "utf-16le", "utf-16be", "macintosh"]);
  const chunks = random.several(4, () => random.several(3, () => random.pick(BYTES)));
  const decoder = new TextDecoder(label);
  const streamed = chunks.map((chunk) => decoder.decode(Uint8Array.from(chunk), { stream: true })).join("");
  const whole = new TextDecoder(label).decode(Uint8Array.from(chunks.flat()));
  return JSON.stringify([label, chunks, whole, streamed + decoder.decode()]);
}
