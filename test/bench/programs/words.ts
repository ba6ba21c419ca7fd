// Splitting text and counting in records and maps: word frequencies, anagrams and a prefix tree.

const SYLLABLES = ["ka", "lo", "mi", "ren", "tu", "sha", "bel", "or", "né", "zi", "qua", "dor"];

let seed = 60013;
function nextInt(limit: number): number {
  seed = (seed * 16807) % 2147483647;
  return seed % limit;
}

function makeText(lineCount: number): string {
  const lines: string[] = [];
  for (let line = 0; line < lineCount; line++) {
    const words: string[] = [];
    for (let count = 4 + nextInt(9); count > 0; count--) {
      let word = "";
      for (let parts = 1 + nextInt(3); parts > 0; parts--) word += SYLLABLES[nextInt(SYLLABLES.length)];
      words.push(nextInt(7) === 0 ? word.toUpperCase() : word);
    }
    lines.push(words.join(" "));
  }
  return lines.join("\n");
}

class Prefix {
  readonly children = new Map<string, Prefix>();
  count = 0;
}

function size(node: Prefix): number {
  let total = 1;
  for (const child of node.children.values()) total += size(child);
  return total;
}

let checksum = 0;
let commonest = "";
for (let round = 0; round < 30; round++) {
  const counts: Record<string, number> = {};
  const root = new Prefix();
  for (const line of makeText(3000).split("\n")) {
    for (const word of line.toLowerCase().split(" ")) {
      counts[word] = (counts[word] ?? 0) + 1;
      let node = root;
      for (const letter of word) {
        let child = node.children.get(letter);
        if (child === undefined) {
          child = new Prefix();
          node.children.set(letter, child);
        }
        node = child;
      }
      node.count++;
    }
  }
  const ranked = Object.entries(counts).sort((a, b) => b[1] - a[1] || (a[0] < b[0] ? -1 : 1));
  const anagrams = new Set(ranked.map(([word]) => word.split("").sort().join("")));
  commonest = ranked[0][0];
  checksum = (checksum * 31 + size(root) + anagrams.size + ranked[5][1]) % 1000000007;
}
console.log(`commonest ${commonest}`);
console.log(`checksum ${checksum}`);
