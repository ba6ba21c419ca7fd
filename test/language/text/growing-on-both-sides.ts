let text = "";
let steps = 0;
const kept: string[] = [];
for (let round = 0; round < 900; round++) {
  const piece = round % 211 === 210 ? "世" : `${round}`;
  text = round % 3 === 0 ? `(${text} ${piece})` : round % 3 === 1 ? piece + text : text + piece;
  if (round % 50 === 0) kept.push(text, `${text}!`, `?${text}`);
  steps += text.length;
}
const hashOf = (subject: string): number =>
  [...subject].reduce((hash, unit) => (hash * 31 + unit.charCodeAt(0)) | 0, 0);
console.log(steps, hashOf(text), kept.map(hashOf).join());
