// Generated input and a checksum for the timed programs. The one argument, if given, scales the work.
let state = 12345;
let sum = 0;

export const rounds = (usual) => Math.ceil(usual * Number(process.argv[2] ?? 1));

export function below(limit) {
  state = (Math.imul(state, 1103515245) + 12345) >>> 0;
  return (state >>> 8) % limit;
}

export const pick = (choices) => choices[below(choices.length)];

export function several(count, make) {
  const made = [];
  for (let at = 0; at < count; at++) made.push(make(at));
  return made;
}

const SYLLABLES = "ba ce di fo gu ha je ki lo mu na pe qui ro su ta ve wi xo zu ar en il on".split(" ");
const WORDS = several(2000, () => several(2 + below(3), () => pick(SYLLABLES)).join(""));

/** A few words are common, as in prose. */
export const word = () => WORDS[below(1 + below(WORDS.length))];

export const words = (count) => several(count, word).join(" ");

export function noteNumber(number) {
  sum = (Math.imul(sum, 31) + number) | 0;
}

export function note(text) {
  noteNumber(text.length);
  for (let at = 0; at < text.length; at += 7) noteNumber(text.charCodeAt(at));
}

export const report = () => console.log(sum);
