// RegExp and JSON: extract mentions, tags and links from chat messages, and censor them for export.

interface Message {
  id: number;
  author: { handle: string; verified: boolean };
  text: string;
  reactions: number[];
}

interface Enriched {
  id: number;
  text: string;
  mentions: string[];
  tags: string[];
  hosts: string[];
  shouting: boolean;
  score: number;
}

const WORDS = ["ship", "it", "today", "darn", "PLEASE", "the", "build", "is", "Heck", "green", '"soon"', "déjà"];
const HANDLES = ["ana", "bo_b", "cyrus", "dee", "emeka"];
const ROUNDS = 80;

const MENTION = /@([a-z_]+\d*)/g;
const TAG = /#[a-z]+\b/gi;
const LINK = /https?:\/\/([a-z0-9.-]+)(\/\S*)?/g;
const RUDE = /\b(?:darn|heck)\b/gi;
const DATE = /\b(\d{2})\/(\d{2})\/(\d{4})\b/g;

function generator(seed: number): (limit: number) => number {
  return (limit) => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return (seed >>> 10) % limit;
  };
}
const random = generator(2718);

function token(): string {
  const word = WORDS[random(WORDS.length)];
  switch (random(16)) {
    case 0:
      return `@${HANDLES[random(HANDLES.length)]}${random(30)}`;
    case 1:
      return `#${word}`;
    case 2:
      return `https://docs${random(9)}.example/page/${random(999)}`;
    case 3:
      return `${10 + random(18)}/0${1 + random(9)}/20${10 + random(20)}`;
    default:
      return word;
  }
}

function compose(id: number): Message {
  return {
    id,
    author: { handle: HANDLES[random(HANDLES.length)], verified: random(3) === 0 },
    text: Array.from({ length: 6 + random(18) }, () => token()).join(" "),
    reactions: Array.from({ length: random(4) }, () => random(50)),
  };
}

function captures(pattern: RegExp, text: string): string[] {
  const found: string[] = [];
  for (const match of text.matchAll(pattern)) found.push(match[1]);
  return found;
}

function enrich({ id, author, text, reactions }: Message): Enriched {
  return {
    id,
    text: text.replace(RUDE, (word) => word[0] + "*".repeat(word.length - 1)).replace(DATE, "$3-$2-$1"),
    mentions: captures(MENTION, text),
    tags: (text.match(TAG) ?? []).map((tag) => tag.slice(1).toLowerCase()),
    hosts: captures(LINK, text),
    shouting: /[A-Z]{4,}/.test(text),
    score: reactions.reduce((a, b) => a + b, 0) * (author.verified ? 1.5 : 1),
  };
}

let entities = 0;
let exported = 0;
let checksum = 0;
for (let channel = 0; channel < ROUNDS; channel++) {
  const lines: string[] = [];
  for (let id = 0; id < 200; id++) lines.push(JSON.stringify(compose(id)));
  const archive = JSON.stringify(lines.map((line) => enrich(JSON.parse(line) as Message)));
  exported += archive.length;
  for (const item of JSON.parse(archive) as Enriched[]) {
    entities += item.mentions.length + item.tags.length + item.hosts.length;
    const marks = item.text.search(/[*-]/) + 1 + (item.shouting ? 100 : 0);
    checksum = (checksum * 31 + marks + item.score * 2) % 1000000007;
  }
}
console.log(`entities ${entities}, exported ${exported}`);
console.log(`checksum ${checksum}`);
