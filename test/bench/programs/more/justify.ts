// String scanning and building: wrapping, hyphenating and justifying prose into two newspaper columns.

const SYLLABLES = ["ta", "ren", "mo", "stri", "con", "ble", "a", "tion", "per", "ün", "lé", "ing", "dis"];
const VOWELS = "aeiouüé";
const ROUNDS = 300;

let seed = 6007;
function roll(sides: number): number {
  seed = (seed * 48271) % 2147483647;
  return seed % sides;
}

function makeProse(words: number): string {
  let text = "";
  for (let i = 0; i < words; i++) {
    let word = "";
    for (let n = 1 + roll(4); n > 0; n--) word += SYLLABLES[roll(SYLLABLES.length)];
    text += roll(25) === 0 ? `"${word}"` : word;
    text += roll(9) === 0 ? ". " : roll(12) === 0 ? ",  " : " ";
  }
  return text;
}

function typeset(text: string): string {
  let result = "";
  let sentenceStart = true;
  let quoted = false;
  for (let i = 0; i < text.length; i++) {
    const ch = text.charAt(i);
    if (ch === '"') {
      result += quoted ? "”" : "“";
      quoted = !quoted;
    } else if (ch === " ") {
      if (text.charAt(i + 1) !== " ") result += ch;
    } else {
      result += sentenceStart ? ch.toUpperCase() : ch;
      sentenceStart = ch === ".";
    }
  }
  return result.trimEnd();
}

function breakPoint(word: string, room: number): number {
  for (let at = Math.min(room - 1, word.length - 3); at >= 2; at--) {
    if (VOWELS.includes(word[at - 1]) && !VOWELS.includes(word[at])) return at;
  }
  return 0;
}

function spread(words: string[], width: number): string {
  if (words.length === 1) return words[0].padEnd(width);
  const gaps = words.length - 1;
  const spaces = width - words.join("").length;
  return words.reduce((line, word, i) => line + " ".repeat(Math.floor((spaces + i - 1) / gaps)) + word);
}

function wrap(text: string, width: number): string[] {
  const lines: string[] = [];
  let current: string[] = [];
  let used = 0;
  for (let word of text.split(" ")) {
    if (used + word.length > width) {
      const cut = breakPoint(word, width - used);
      if (cut > 0) current.push(`${word.substring(0, cut)}-`);
      word = word.substring(cut);
      lines.push(spread(current, width));
      current = [];
      used = 0;
    }
    current.push(word);
    used += word.length + 1;
  }
  lines.push(current.join(" ").padEnd(width));
  return lines;
}

function columns(lines: string[]): string {
  const half = Math.ceil(lines.length / 2);
  let page = "";
  for (let row = 0; row < half; row++) {
    const right = row + half < lines.length ? lines[row + half] : "";
    page += `${String(row + 1).padStart(3)} ${lines[row]} | ${right}\n`;
  }
  return page;
}

let printed = 0;
let checksum = 0;
for (let article = 0; article < ROUNDS; article++) {
  const page = columns(wrap(typeset(makeProse(1200)), 30 + (article % 20)));
  printed += page.length;
  for (let i = 0; i < page.length; i++) checksum = (checksum * 33 + page.charCodeAt(i)) >>> 0;
}
console.log(`printed ${printed}`);
console.log(`checksum ${checksum}`);
