import type { Random } from "./random.ts";

const STARTS = ["http://", "http://", "HTTPS://", "ws:", "http:/", "file://", "file:", "app://", "app:", "//", "/", ""];
const HOSTS = [
  "example",
  "Example",
  ".test",
  ".",
  "1",
  "0x10",
  "010",
  "255",
  "[::1]",
  "[1:0:0:2::]",
  "ü",
  "%61",
  "u@",
  "u:p@",
  ":80",
  ":8",
  ":",
];
const TAILS = [
  "/",
  "/",
  "/",
  "\\",
  "a",
  "b",
  ".",
  "..",
  "%2E",
  "%",
  " ",
  "\t",
  "é",
  "?",
  "#",
  "=",
  "&",
  "+",
  "'",
  '"',
  "{",
  "@",
];
const BASES = ["http://u@example.test:8/a/b?q#f", "app://host/a/b", "file:///a/b"];

export function urlCase(random: Random): string {
  const text = random.pick(STARTS) + random.text(3, HOSTS) + random.text(6, TAILS);
  const base = random.oneIn(2) ? random.pick(BASES) : undefined;
  try {
    const { href, origin, host, pathname, search, hash, searchParams } = new URL(text, base);
    // Against the standard, Node leaves no slash after a last `..` in a scheme that it does not know.
    if (href.startsWith("app:") && pathname.length <= 1) return JSON.stringify([text, base, host, search, hash]);
    return JSON.stringify([text, base, href, origin, host, pathname, search, hash, `${searchParams}`]);
  } catch (error) {
    return JSON.stringify([text, base, (error as Error).message]);
  }
}
