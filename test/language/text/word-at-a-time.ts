// Searches and case changes that go a word at a time, at every alignment.
const positions: number[] = [];
for (const filler of ["a", "ab", "é", "a→"]) {
  for (const length of [0, 1, 6, 7, 8, 9, 15, 16, 17, 255, 256, 257, 270, 600]) {
    const lead = "".padEnd(length, filler);
    for (const part of ["ac", "aac", "abababac", "aé", "a→c", "a\u0163"]) {
      positions.push(`${lead}${part}`.indexOf(part), `${lead}aac${lead}`.indexOf(part), lead.indexOf(part, 3));
    }
  }
}
console.log(positions.join());

let latin1 = "";
for (let unit = 0; unit < 256; unit++) latin1 += String.fromCharCode(unit);
for (const length of [1, 3, 4, 5, 9, 131]) {
  const pieces: string[] = [];
  for (let start = 0; start < 256; start += length > 9 ? 30 : 1) pieces.push(latin1.slice(start, start + length));
  console.log(encodeURIComponent(pieces.map((piece) => piece.toLowerCase() + piece.toUpperCase()).join("")));
}
console.log("→aZ𐐀𐐨é\ud801".toLowerCase().length, "→aZ𐐀𐐨é".toLowerCase(), "→aZ𐐀𐐨é".toUpperCase());
