// The lines in which two printed values differ.
//
// The lines that both start and end with are set aside, and the rest are aligned along their longest common
// subsequence. A comma at the end of a line does not count, since it depends only on what follows.

/** Past this many pairs of lines, the middles are shown whole and not aligned. */
const MOST_PAIRS = 250_000;

function bare(line: string): string {
  return line.endsWith(",") ? line.slice(0, -1) : line;
}

/** Each line of the result starts with "+", "-" or a space. */
function align(actual: string[], expected: string[]): string[] {
  const [a, b] = [actual.map(bare), expected.map(bare)];
  if (a.length * b.length > MOST_PAIRS)
    return [...actual.map((line) => `+ ${line}`), ...expected.map((line) => `- ${line}`)];
  const width = b.length + 1;
  const common = new Uint16Array((a.length + 1) * width);
  for (let i = a.length - 1; i >= 0; i--) {
    for (let j = b.length - 1; j >= 0; j--) {
      const at = i * width + j;
      common[at] = a[i] === b[j] ? common[at + width + 1] + 1 : Math.max(common[at + width], common[at + 1]);
    }
  }
  const lines: string[] = [];
  for (let i = 0, j = 0; i < a.length || j < b.length; ) {
    const at = i * width + j;
    if (a[i] === b[j]) {
      lines.push(`  ${actual[i].length > expected[j].length ? actual[i] : expected[j]}`);
      i++;
      j++;
    } else if (j === b.length || (i < a.length && common[at + width] >= common[at + 1])) lines.push(`+ ${actual[i++]}`);
    else lines.push(`- ${expected[j++]}`);
  }
  return lines;
}

/** Keeps the ends of a long run of equal lines. */
function shorten(run: string[], isLast: boolean): string[] {
  if (isLast) return run.length < 5 ? run : [run[0], "...", ...run.slice(-3)];
  return run.length < 6 ? run : [...run.slice(0, 2), "...", ...run.slice(-2)];
}

export function diffLines(actual: string[], expected: string[]): { text: string; hasGaps: boolean } {
  const shortest = Math.min(actual.length, expected.length);
  let tail = 0;
  while (tail < shortest && actual.at(-1 - tail) === expected.at(-1 - tail)) tail++;
  let head = 0;
  while (head < shortest - tail && actual[head] === expected[head]) head++;
  const middle = (lines: string[]): string[] => lines.slice(head, lines.length - tail);
  const shown: string[] = [];
  let run = actual.slice(0, head).map((line) => `  ${line}`);
  for (const line of align(middle(actual), middle(expected))) {
    if (line.startsWith(" ")) run.push(line);
    else {
      shown.push(...shorten(run, false), line);
      run = [];
    }
  }
  run = run.concat(actual.slice(actual.length - tail).map((line) => `  ${line}`));
  shown.push(...shorten(run, true));
  return { text: shown.join("\n"), hasGaps: shown.includes("...") };
}
