// The emoji of several characters. Node can test a string but not list them, so candidates are made for it to test.
import { characters } from "./packing.ts";

const [SELECTOR, JOINER] = ["\ufe0f", "\u200d"];
const having = (name: string): string[] => {
  const test = new RegExp(`\\p{${name}}`, "u");
  return characters.filter((character) => test.test(character));
};
const product = (...places: string[][]): string[] =>
  places.reduce((heads, tails) => heads.flatMap((head) => tails.map((tail) => head + tail)));

function joinedCandidates(): string[] {
  const tones = ["", ...having("EMod")];
  const bases = having("EBase");
  const plain = product(having("ExtPict").filter(RegExp.prototype.test, /\p{Emoji}/u), ["", SELECTOR]);
  const joined = (...places: string[][]): string[] => product(...places.flatMap((place) => [[JOINER], place]).slice(1));
  const people = product([..."👨👩🧑"], tones);
  const children = [..."👦👧🧒"];
  const companions = [...people, ...children, `➡${SELECTOR}`];
  const signs = product([..."♀♂"], [SELECTOR]);
  return [
    ...joined(plain, plain),
    ...joined(product(bases, tones), [...signs, ...companions, ...product(["🫲"], tones)]),
    ...joined(people, plain),
    ...joined(people, plain, companions),
    ...joined(product(bases, tones), signs, companions),
    ...joined(people, [...companions, `❤${SELECTOR}`], [...children, "💋"], companions),
  ];
}

/** The members of each property of strings that is not made of others. */
export function emojiSequences(): Record<string, string[]> {
  const emoji = having("Emoji");
  const tagged = (region: string): string =>
    `🏴${String.fromCodePoint(...[...`${region}\x7f`].map((letter) => 0xe0000 + letter.charCodeAt(0)))}`;
  const candidates = {
    Basic_Emoji: product(emoji, [SELECTOR]),
    Emoji_Keycap_Sequence: product(emoji, [`${SELECTOR}\u20e3`]),
    RGI_Emoji_Flag_Sequence: product(having("RI"), having("RI")),
    RGI_Emoji_Modifier_Sequence: product(emoji, having("EMod")),
    RGI_Emoji_Tag_Sequence: ["gbeng", "gbsct", "gbwls"].map(tagged),
    RGI_Emoji_ZWJ_Sequence: joinedCandidates(),
  };
  return Object.fromEntries(
    Object.entries(candidates).map(([name, texts]) => {
      const test = new RegExp(`^\\p{${name}}$`, "v");
      return [name, [...new Set(texts.filter((text) => test.test(text)))]];
    }),
  );
}
