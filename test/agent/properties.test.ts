// The agent's parsers on seeded random input, each against a simpler statement of what it must do.

import { expect, test, vi } from "vitest";
import { diffTexts } from "../../agent-src/files/diff.ts";
import { locateEdits, splicer } from "../../agent-src/files/edits.ts";
import { MarkdownStream } from "../../agent-src/front-ends/terminal/markdown/stream.ts";
import { EventParser } from "../../agent-src/net/sse.ts";
import { CaselessText } from "../../agent-src/search/caseless.ts";
import { LinePattern } from "../../agent-src/search/pattern.ts";
import { Sieve } from "../../agent-src/search/sieve.ts";
import { lineEndOf } from "../../agent-src/text/format.ts";
import { Glob } from "../../agent-src/text/glob.ts";
import { isSoak } from "../support/index.ts";
import { seededRandom } from "./support/random.ts";

// Node has none of the compiler's own modules.
vi.mock("tsc2c:limits", () => ({ limitBacktracking() {} }));
vi.mock("tsc2c:bytes", () => ({
  encodeUtf8: (text) => Buffer.from(text),
  decodeLatin1: (bytes) => Buffer.from(bytes).toString("latin1"),
  findByte: (bytes, byte, from) => bytes.indexOf(byte, from),
  findBytes: (bytes, needle, from) => Buffer.from(bytes).indexOf(needle, from),
}));

const ROUNDS = isSoak ? 300_000 : 3000;

function property(name, check) {
  test(name, () => {
    const random = seededRandom(7);
    for (let round = 0; round < ROUNDS; round++) check(random);
  });
}

function inPieces(whole, random) {
  const pieces = [];
  for (let at = 0; at < whole.length; at += pieces.at(-1).length)
    pieces.push(whole.slice(at, at + 1 + random.below(6)));
  return pieces;
}

function applyEdits(pieces, edits) {
  return pieces.map(splicer(locateEdits(() => pieces, edits, lineEndOf(pieces.join("")), false))).join("");
}

property("server-sent events do not depend on how the bytes are split", (random) => {
  const bytes = Buffer.from(
    random.text(["data", "event", "id", ":", ": ", "x", "\u00e9", "\n", "\r", "\r\n", "\n\n"], 30),
  );
  const parser = new EventParser();
  expect(inPieces(bytes, random).flatMap((piece) => parser.push(piece))).toEqual(new EventParser().push(bytes));
});

property("Markdown does not depend on how it is split, and lets no control through", (random) => {
  const marks = [
    "word",
    "b",
    " ",
    " ",
    "\n",
    "*",
    "**",
    "_",
    "`",
    "```",
    "# ",
    "- ",
    "1. ",
    "> ",
    "|",
    "|-|",
    "[",
    "](",
    ")",
    "\\",
  ];
  const source = random.text([...marks, "\x1b[2J", "\x1b]0;t\x07", "\x9b", "\t", "\u4e2d"], 30);
  const render = (pieces) => {
    const stream = new MarkdownStream(24, "");
    return [...pieces.flatMap((piece) => stream.push(piece)), ...stream.end()];
  };
  const rows = render([source]);
  expect(render(inPieces(source, random)), JSON.stringify(source)).toEqual(rows);
  expect(rows.join("").replace(/\x1b\[[\d;]+m/g, "")).not.toMatch(/[\0-\x1f\x7f-\x9f]/);
});

property("a glob matches as its regular expression does", (random) => {
  const parts = random
    .list(["a", "*", "a*", "*b", "?b", "[!a]", "{a,ab}", "**"], 3)
    .concat(random.pick(["a", "*b", "*"]));
  const names = random.list(["a", "b", "ab"], 3).concat(random.pick(["a", "ab"]));
  const sources = { "**": "([^/]+/)*", "[!a]": "[^a/]/", "{a,ab}": "(a|ab)/" };
  const source = parts.map((part) => sources[part] ?? `${part.replace("*", "[^/]*").replace("?", "[^/]")}/`).join("");
  const glob = new Glob(`/${parts.join("/")}`);
  const matches = new RegExp(`^${source}$`).test(`${names.join("/")}/`);
  expect(glob.matches(names.join("/"), names.at(-1)), `${parts} ${names}`).toBe(matches);
  for (let depth = 1; matches && depth < names.length; depth++)
    expect(glob.mayMatchBelow(names.slice(0, depth).join("/"))).toBe(true);
});

property("grep's short cuts never change what matches", (random) => {
  const atoms = [
    "a",
    "b",
    "ab",
    ".",
    ".*",
    ".{0,2}",
    "?",
    "*",
    "+",
    "{0,1}",
    "{2}",
    "{",
    "|",
    "(",
    ")",
    "[a|]",
    "[",
    "]",
    "\\.",
    "\\\\",
    "\\b",
    "\\x61",
    "^",
    "$",
  ];
  const source = random.text(atoms, 6);
  let expression: RegExp;
  try {
    expression = new RegExp(source);
  } catch {
    return;
  }
  const pattern = new LinePattern(source, false);
  for (let i = 0; i < 8; i++) {
    const line = random.text(["a", "b", "ab", ".", "\\", "{", "|", " "], 5);
    expect(pattern.mayMatch(line) && pattern.search(line, 0) >= 0, `/${source}/ on ${line}`).toBe(
      expression.test(line),
    );
  }
});

property("text is found in bytes in either letter case", (random) => {
  const [text, haystack] = [`a${random.text([..."aAb_"], 3)}`, random.text([..."aAbB_\u00c1"], 14)];
  expect(new CaselessText(text).findIn(Buffer.from(haystack, "latin1"), 0)).toBe(
    haystack.search(new RegExp(text, "i")),
  );
});

property("the sieve keeps each file with a matching line, however it is read, and drops plain others", (random) => {
  const source = `${random.pick(["", "^", "\\b", "^.", "c+"])}ab${random.pick(["", "$", "c", ".$", "|bc$"])}`;
  const flags = random.pick(["", "i"]);
  const text = `${random.text(["ab", "AB", "b", "c", "é", " ", "\n", "\r\n", "\r"], 10)}${random.pick(["", "\n"])}`;
  const step = random.pick([1, 3, 100]);
  let rest = Buffer.from(text);
  const read = (buffer, offset) => {
    const count = rest.copy(buffer, offset, 0, step);
    rest = rest.subarray(count);
    return count;
  };
  const isKept = new Sieve(new LinePattern(source, flags === "i")).mayMatch({ read });
  const matches = text.split(/\r\n?|\n/).some((line) => new RegExp(source, flags).test(line));
  const isPlain = step === 100 && text.endsWith("\n") && !text.includes("é");
  if (matches || isPlain) expect(isKept, `/${source}/${flags} on ${JSON.stringify(text)}`).toBe(matches);
});

property("an edit gives the text of a plain replacement, in the file's line ends", (random) => {
  const pieces = ["a", "b", "c", " ", "\n", "\n", "\u2019"];
  const [before, old_text, new_text, after] = [0, 1, 2, 3].map(() => random.text(pieces, 6));
  const source = `\n${before}${old_text}${after}`;
  if (old_text === "" || source.indexOf(old_text) !== source.lastIndexOf(old_text)) return;
  const lineEnd = random.pick(["\n", "\r\n", "\r"]);
  const edited = applyEdits([source.replaceAll("\n", lineEnd)], [{ old_text, new_text }]);
  expect(edited, JSON.stringify([source, old_text, new_text])).toBe(
    `\n${before}${new_text}${after}`.replaceAll("\n", lineEnd),
  );
});

property("a tolerant edit changes nothing outside the lines that it quotes", (random) => {
  const lines = Array.from(
    { length: 5 },
    (_, i) => `${i}${random.text(["\u2019", "\ufb01", "\u00a0x", "y"], 3)}${random.text([" ", "\t"], 2)}`,
  );
  const plain = lines.map((line) => line.normalize("NFKC").replaceAll("\u2019", "'").trimEnd());
  const edit = { old_text: plain.slice(1, 4).join("\n"), new_text: `${plain[1]}\nnew\n${plain[3]}` };
  expect(applyEdits([lines.join("\r\n")], [edit])).toBe(lines.with(2, "new").join("\r\n"));
});

property("edits and their refusals do not depend on how the file is split", (random) => {
  const characters = [..."abcd  \t\n\n\r'\u2019\u00a0\ufb01\u{1d400}"];
  const source = [...`a${random.text([...characters, "\r\n"], 60)}`];
  const edits = Array.from({ length: 1 + random.below(2) }, () => {
    const start = random.below(source.length);
    const quoted = source.slice(start, start + 1 + random.below(6)).join("");
    const old_text = random.below(2) ? quoted : quoted.normalize("NFKD").replace(/ +\n/g, "\n");
    return { old_text, new_text: random.text(characters, 4) };
  });
  const outcomeOf = (pieces) => {
    try {
      return applyEdits(pieces, edits);
    } catch (error) {
      return error.message;
    }
  };
  const pieces = inPieces(source, random).map((piece) => piece.join(""));
  expect(outcomeOf(pieces), JSON.stringify([pieces, edits])).toBe(outcomeOf([source.join("")]));
});

property("a diff turns the old text into the new", (random) => {
  const [before, after] = [0, 1].map(() => random.list(["a\n", "a\n", "a\n", "a\n", "a\n", "b\n", "c\n"], 25));
  const patched = [];
  let next = 0;
  for (const line of diffTexts(before.join(""), after.join("")).text.match(/.*\n/g) ?? []) {
    const range = /^@@ -(\d+),(\d+)/.exec(line);
    if (range) while (next < Number(range[1]) - (range[2] === "0" ? 0 : 1)) patched.push(before[next++]);
    else if (line[0] !== "+") expect(line.slice(1)).toBe(before[next++]);
    if (line[0] === " " || line[0] === "+") patched.push(line.slice(1));
  }
  expect([...patched, ...before.slice(next)]).toEqual(after);
});
