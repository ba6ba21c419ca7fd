import { withLineFeeds } from "../text/format.ts";

const CONTEXT = 3;
/** Past this many differing lines the search stops, and the middle is shown as removed and added whole. */
const MAX_DISTANCE = 300;

export interface Diff {
  /** Unified hunks, without file names. Empty when the texts have the same lines. */
  text: string;
  added: number;
  removed: number;
}

function linesOf(text: string): string[] {
  const lines = withLineFeeds(text).split("\n");
  if (lines.at(-1) === "") lines.pop();
  return lines;
}

/** Myers's algorithm. Gives " ", "-" or "+" for each step from `a` to `b`. */
function shortestScript(a: string[], b: string[]): string {
  // rounds[d][i] is how far into `a` the best path with d differences, i of them removals, gets.
  const rounds: number[][] = [];
  const cameByRemoval = (d: number, i: number): boolean =>
    i === d || (i > 0 && rounds[d - 1][i - 1] >= rounds[d - 1][i]);
  const startOf = (d: number, i: number): number => {
    if (d === 0) return 0;
    return cameByRemoval(d, i) ? rounds[d - 1][i - 1] + 1 : rounds[d - 1][i];
  };
  for (let d = 0; d <= MAX_DISTANCE; d++) {
    const reach: number[] = [];
    rounds.push(reach);
    for (let i = 0; i <= d; i++) {
      let x = startOf(d, i);
      const shift = d - 2 * i;
      while (x < a.length && x + shift < b.length && a[x] === b[x + shift]) x++;
      reach.push(x);
      if (x !== a.length || x + shift !== b.length) continue;
      let script = "";
      for (; d > 0; d--) {
        const isRemoval = cameByRemoval(d, i);
        script = (isRemoval ? "-" : "+") + " ".repeat(rounds[d][i] - startOf(d, i)) + script;
        if (isRemoval) i--;
      }
      return " ".repeat(rounds[0][0]) + script;
    }
  }
  return "-".repeat(a.length) + "+".repeat(b.length);
}

export function diffTexts(before: string, after: string): Diff {
  const a = linesOf(before);
  const b = linesOf(after);
  const shorter = Math.min(a.length, b.length);
  let head = 0;
  while (head < shorter && a[head] === b[head]) head++;
  let tail = 0;
  while (tail < shorter - head && a[a.length - 1 - tail] === b[b.length - 1 - tail]) tail++;
  const middle = shortestScript(a.slice(head, a.length - tail), b.slice(head, b.length - tail));
  const script = " ".repeat(head) + middle + " ".repeat(tail);

  const diff = { text: "", added: 0, removed: 0 };
  const gap = " ".repeat(2 * CONTEXT + 1);
  let x = 0;
  let y = 0;
  for (let at = 0; at < script.length; ) {
    if (script.slice(at, at + CONTEXT + 1).trim() === "") {
      x++;
      y++;
      at++;
      continue;
    }
    const gapAt = (script + gap).indexOf(gap, at);
    const end = Math.min(script.length, gapAt + CONTEXT);
    const [firstX, firstY] = [x, y];
    let body = "";
    for (; at < end; at++) {
      const mark = script[at];
      body += `${mark}${mark === "+" ? b[y] : a[x]}\n`;
      if (mark !== "+") x++;
      if (mark !== "-") y++;
      if (mark === "+") diff.added++;
      if (mark === "-") diff.removed++;
    }
    diff.text += `@@ -${rangeOf(firstX, x)} +${rangeOf(firstY, y)} @@\n${body}`;
  }
  return diff;
}

function rangeOf(start: number, end: number): string {
  return `${end > start ? start + 1 : start},${end - start}`;
}
