// Finds where edits go. Each is matched in a view of the original in which all line ends are alike and, if the exact
// text is not there, look-alike characters too. The match is then traced back, so that nothing else is rewritten.

import { lineEndOf, withLineFeeds } from "../text/format.ts";

export interface Edit {
  old_text: string;
  new_text: string;
}

interface Splice {
  index: number;
  /** All that the edit matched, and the part of it to replace. */
  from: number;
  to: number;
  start: number;
  end: number;
  text: string;
}

type Fold = (character: string) => string;

function keepCharacter(character: string): string {
  return character;
}

function foldCharacter(character: string): string {
  if (character < "\x80") return character;
  if ("\u2018\u2019\u201a\u201b\u2032".includes(character)) return "'";
  if ("\u201c\u201d\u201e\u201f\u2033".includes(character)) return '"';
  if ((character >= "\u2010" && character <= "\u2015") || character === "\u2212") return "-";
  return character.normalize("NFKD");
}

/** Where a line, numbered from 1, starts in text with any line ends. */
function startOfLine(text: string, number: number): number {
  let at = 0;
  let nextFeed = text.indexOf("\n");
  let nextReturn = text.indexOf("\r");
  for (let line = 1; line < number; line++) {
    const endsInReturn = nextReturn >= 0 && (nextFeed < 0 || nextReturn + 1 < nextFeed);
    at = (endsInReturn ? nextReturn : nextFeed) + 1;
    if (nextFeed >= 0 && nextFeed < at) nextFeed = text.indexOf("\n", at);
    if (nextReturn >= 0 && nextReturn < at) nextReturn = text.indexOf("\r", at);
  }
  return at;
}

class View {
  readonly text: string;

  /** Without `fold`, the view is exact but for line ends. */
  constructor(
    private readonly source: string,
    private readonly fold?: Fold,
  ) {
    this.text = this.of(source);
  }

  of(text: string): string {
    const { fold } = this;
    if (fold === undefined) return withLineFeeds(text);
    const folded = withLineFeeds(text).replace(/[^\0-\x7f]/gu, (character: string) => fold(character));
    return folded.replace(/[ \t]+(?=\n|$)/g, "");
  }

  /** The first two places where the text is. */
  find(wanted: string): number[] {
    const needle = this.of(wanted);
    // Blanks that end the wanted text may have been dropped, and must then not match the middle of a word.
    const needsBreak = this.fold !== undefined && /[ \t]/.test(wanted.slice(-1));
    const places: number[] = [];
    if (needle.trim() === "" && this.fold !== undefined) return places;
    for (let at = this.text.indexOf(needle); at >= 0 && places.length < 2; at = this.text.indexOf(needle, at + 1)) {
      if (!needsBreak || this.text.charAt(at + needle.length).trim() === "") places.push(at);
    }
    return places;
  }

  /** The number, from 1, of the line that holds an offset of the view. */
  lineAt(offset: number): number {
    let line = 1;
    for (let at = this.text.indexOf("\n"); at >= 0 && at < offset; at = this.text.indexOf("\n", at + 1)) line++;
    return line;
  }

  sourceOffset(offset: number): number {
    const { source } = this;
    if (this.text === source) return offset;
    let at = startOfLine(source, this.lineAt(offset));
    let column = offset === 0 ? 0 : offset - this.text.lastIndexOf("\n", offset - 1) - 1;
    while (column > 0) {
      const character = String.fromCodePoint(source.codePointAt(at) ?? 0);
      column -= (this.fold ?? keepCharacter)(character).length;
      at += character.length;
    }
    return at;
  }
}

function place(view: View, at: number, edit: Edit, index: number, source: string, lineEnd: string): Splice {
  const oldLines = withLineFeeds(edit.old_text).split("\n");
  const newLines = withLineFeeds(edit.new_text).split("\n");
  const viewLines = view.of(edit.old_text).split("\n");
  const end = at + viewLines.join("\n").length;
  // Lines that the edit only quotes keep their own bytes.
  const shorter = Math.min(oldLines.length, newLines.length) - 1;
  let before = 0;
  let start = at;
  while (before < shorter && oldLines[before] === newLines[before]) start += viewLines[before++].length + 1;
  let after = 0;
  let stop = end;
  while (after < shorter - before && oldLines.at(-1 - after) === newLines.at(-1 - after)) {
    stop -= viewLines[viewLines.length - 1 - after++].length + 1;
  }
  let sourceStop = view.sourceOffset(stop);
  // Blanks that the view dropped are replaced too, where the edit quoted them or the line end after them.
  if (after > 0 || /[ \t]/.test(edit.old_text.slice(-1))) {
    const hasDropped = after > 0 || view.of(edit.old_text).length !== withLineFeeds(edit.old_text).length;
    while (hasDropped && (source[sourceStop] === " " || source[sourceStop] === "\t")) sourceStop++;
  }
  const text = newLines.slice(before, newLines.length - after).join(lineEnd);
  const [from, to] = [view.sourceOffset(at), Math.max(sourceStop, view.sourceOffset(end))];
  return { index, from, to, start: view.sourceOffset(start), end: sourceStop, text };
}

/** Applies all the edits or throws. With `isRaw`, the text is bytes of no known encoding, and none are look-alikes. */
export function applyEdits(source: string, edits: readonly Edit[], isRaw: boolean): string {
  const exact = new View(source);
  let tolerant: View | undefined;
  const lineEnd = lineEndOf(source);
  const splices = edits.map((edit, index): Splice => {
    const fail = (problem: string): Error => new Error(`edits[${index}].old_text ${problem} Nothing was changed.`);
    if (edit.old_text === "") throw fail("is empty. Quote the text next to the place, or use write_file.");
    let view = exact;
    let places = view.find(edit.old_text);
    if (places.length === 0) {
      tolerant ??= new View(source, isRaw ? keepCharacter : foldCharacter);
      view = tolerant;
      places = view.find(edit.old_text);
    }
    if (places.length === 0) {
      throw fail(
        "was not found. Read the file and quote it exactly, without line numbers; every edit matches the original.",
      );
    }
    if (places.length > 1) {
      const lines = `${view.lineAt(places[0])} and ${view.lineAt(places[1])}`;
      throw fail(`matches more than once (first on lines ${lines}). Quote more text around it to make it unique.`);
    }
    return place(view, places[0], edit, index, source, lineEnd);
  });
  splices.sort((a, b) => a.from - b.from);
  let result = "";
  let previous: Splice | undefined;
  for (const splice of splices) {
    if (previous && splice.from < previous.to) {
      throw new Error(
        `edits[${previous.index}] and edits[${splice.index}] overlap. Make them one. Nothing was changed.`,
      );
    }
    result += source.slice(previous?.end ?? 0, splice.start) + splice.text;
    previous = splice;
  }
  return result + source.slice(previous?.end ?? 0);
}
