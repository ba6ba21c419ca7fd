// String scanning and building: a scanner that minifies style sheets and then indents them again.

const SELECTORS = ["body", ".card", "#menu > li", "a:hover", ".btn.primary", "table  td", "h1, h2"];
const PROPERTIES = ["margin", "padding", "color", "border-top", "font-size", "content", "background"];
const ROUNDS = 60;

let seed = 15485863;
function choose(count: number): number {
  seed = (seed * 16807) % 2147483647;
  return seed % count;
}

function makeValue(): string {
  const kind = choose(5);
  if (kind === 0) return "#" + [0, 1, 2].map(() => "0369CF"[choose(6)].repeat(2)).join("");
  if (kind === 1) return `0.${1 + choose(98)}em`;
  if (kind === 2) return `"see  note; ${choose(50)}"`;
  return `${choose(3) * 8}px   ${choose(20)}px`;
}

function makeSheet(rules: number): string {
  const lines: string[] = [];
  for (let rule = 0; rule < rules; rule++) {
    if (choose(5) === 0) lines.push(`/* section ${rule}: keep { in } order */`);
    lines.push(`${SELECTORS[choose(SELECTORS.length)]} {`);
    for (let n = 1 + choose(5); n > 0; n--) lines.push(`\t${PROPERTIES[choose(PROPERTIES.length)]} : ${makeValue()};`);
    lines.push("}", "");
  }
  return lines.join("\n");
}

const isSpace = (ch: string): boolean => ch === " " || ch === "\n" || ch === "\t";
const isPunctuation = (ch: string): boolean => "{}:;,>".includes(ch);

class Scanner {
  private offset = 0;

  constructor(private readonly source: string) {}

  next(): string | undefined {
    const { source } = this;
    while (this.offset < source.length) {
      if (isSpace(source[this.offset])) this.offset++;
      else if (source.startsWith("/*", this.offset)) this.offset = source.indexOf("*/", this.offset) + 2;
      else return this.token();
    }
    return undefined;
  }

  private token(): string {
    const { source } = this;
    const start = this.offset++;
    if (source[start] === '"') {
      this.offset = source.indexOf('"', this.offset) + 1;
    } else if (!isPunctuation(source[start])) {
      while (this.offset < source.length && !isSpace(source[this.offset]) && !isPunctuation(source[this.offset])) {
        this.offset++;
      }
    }
    return source.slice(start, this.offset);
  }
}

function shorten(token: string): string {
  if (token === "0px") return "0";
  if (token.startsWith("0.")) return token.slice(1);
  if (token[0] === "#" && token.length === 7) return `#${token[1]}${token[3]}${token[5]}`.toLowerCase();
  return token;
}

function minify(source: string): string {
  const scanner = new Scanner(source);
  const parts: string[] = [];
  let previous = "{";
  for (let token = scanner.next(); token !== undefined; token = scanner.next()) {
    if (token === "}" && previous === ";") parts.pop();
    if (!isPunctuation(token[0]) && !isPunctuation(previous[0])) parts.push(" ");
    parts.push(shorten(token));
    previous = token;
  }
  return parts.join("");
}

function indent(compact: string): string {
  let out = "";
  let inString = false;
  for (const ch of compact) {
    if (ch === '"') inString = !inString;
    if (inString) out += ch;
    else if (ch === "{") out += " {\n  ";
    else if (ch === ";") out += ";\n  ";
    else if (ch === "}") out += ";\n}\n";
    else out += ch;
  }
  return out;
}

function main(): void {
  let saved = 0;
  let checksum = 0;
  for (let round = 0; round < ROUNDS; round++) {
    const sheet = makeSheet(250);
    const compact = minify(sheet);
    if (minify(indent(compact)) !== compact) throw new Error(`sheet ${round} changed on the way back`);
    saved += sheet.length - compact.length;
    for (let i = 0; i < compact.length; i++) checksum = ((checksum << 5) - checksum + compact.charCodeAt(i)) | 0;
  }
  console.log(`saved ${saved}`);
  console.log(`checksum ${checksum}`);
}

main();
