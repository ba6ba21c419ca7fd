// Writes the statements of one C file.
//
// The writer keeps track of the file and line that the preprocessor believes it is on, and puts a `#line` before any
// statement that would otherwise be given the wrong one. Statements from one source line share a line of C while they
// fit, which saves most of those directives.
import type { Site, Source } from "../ir/ir.ts";
import type { Code, Expression, Scope, Statement } from "../low/nodes.ts";
import { C_TYPES, type Expressions } from "./expressions.ts";
import { comment, cString } from "./spelling.ts";

const WIDTH = 120;

type If = Extract<Statement, { kind: "if" }>;

/** No source stands for the C file itself. */
interface Position {
  source: Source | undefined;
  line: number;
}

export class Writer {
  private readonly name: string;
  private readonly expressions: Expressions;
  private readonly pathOf: (source: Source) => string;
  private readonly shown: Map<string, string> | undefined;
  private readonly lines: string[] = [];
  /** Of the next line, as the preprocessor counts. */
  private readonly next: Position = { source: undefined, line: 1 };
  /** Whether the last line ends in a plain statement, which another may follow. */
  private isOpen = false;

  /** `shown` is given in a debug build, and has the names of the variables that a debugger should list. */
  constructor(name: string, expressions: Expressions, pathOf: (source: Source) => string, shown?: Map<string, string>) {
    this.shown = shown;
    this.name = name;
    this.expressions = expressions;
    this.pathOf = pathOf;
  }

  get text(): string {
    return `${this.lines.join("\n")}\n`;
  }

  /** A line with no code on it, whose position does not matter. */
  plain(text: string): void {
    this.lines.push(text);
    this.next.line++;
    this.isOpen = false;
  }

  /** Code with a position. With none, it is given its true place in the C file. */
  at(site: Site | undefined, text: string, margin = ""): void {
    const { next, lines } = this;
    const source = site?.source;
    const line = site ? site.source.locate(site.start).line : next.source ? lines.length + 2 : next.line;
    const last = lines.length - 1;
    if (this.isOpen && source === next.source && line === next.line - 1 && lines[last].length + text.length < WIDTH) {
      lines[last] += ` ${text}`;
      this.isOpen = false;
      return;
    }
    if (source !== next.source) lines.push(`#line ${line} ${cString(source ? this.pathOf(source) : this.name)}`);
    else if (line !== next.line) lines.push(`#line ${line}`);
    next.source = source;
    next.line = line;
    this.plain(margin + text);
  }

  statements(code: Code, margin: string): void {
    for (const statement of code) this.statement(statement, margin);
  }

  /** A statement that has no others within it, without its semicolon. */
  simple(statement: Statement): string | undefined {
    const { expressions } = this;
    switch (statement.kind) {
      case "assign":
        return `${expressions.whole(statement.parts[0])} = ${expressions.whole(statement.parts[1])}`;
      case "evaluate":
        return expressions.whole(statement.parts[0]);
      case "declare": {
        const [target, initial] = statement.parts;
        const head = `${this.typeOf(target)} ${statement.subject ? `${statement.subject} ` : ""}`;
        return `${head}${expressions.whole(target)}${initial ? ` = ${expressions.whole(initial)}` : ""}`;
      }
      case "array": {
        const [target, length] = statement.parts;
        return `${C_TYPES[target.type]} ${expressions.whole(target)}[${expressions.whole(length)}]`;
      }
      case "goto":
        return `goto ${statement.subject}`;
      case "return":
        return statement.parts[0] ? `return ${expressions.whole(statement.parts[0])}` : "return";
      case "break":
        return "break";
      default:
        return undefined;
    }
  }

  /** The debugger's script knows a boolean by the name of its type. */
  typeOf({ type }: Expression): string {
    return type === "bool" && this.shown ? "ts_bool" : C_TYPES[type];
  }

  private ended(statement: Statement): string | undefined {
    const isHidden =
      this.shown && statement.kind === "declare" && !this.shown.has(this.expressions.whole(statement.parts[0]));
    const text = isHidden ? `TS_HIDDEN ${this.simple(statement)}` : this.simple(statement);
    return text && (statement.note ? `${text}; ${comment(statement.note)}` : `${text};`);
  }

  private statement(statement: Statement, margin: string): void {
    const { expressions } = this;
    switch (statement.kind) {
      case "label":
        this.plain(`${statement.subject}:`);
        break;
      case "scope":
        this.plain(`${margin}{`);
        this.enclosed(statement, margin);
        break;
      case "if":
        this.branch(statement, "", margin);
        break;
      case "switch": {
        const [value, ...cases] = statement.parts;
        this.at(statement.site, `switch (${expressions.whole(value)}) {`, margin);
        this.statements(cases, margin);
        this.plain(`${margin}}`);
        break;
      }
      case "case": {
        const [{ parts }, ...labels] = statement.parts;
        this.plain(margin + (labels.map((label) => `case ${expressions.whole(label)}:`).join(" ") || "default:"));
        this.statements(parts, `${margin}  `);
        break;
      }
      case "table": {
        const [target, ...items] = statement.parts;
        const { subject } = statement;
        const head = `${subject === "static" ? "static " : ""}${C_TYPES[target.type]}${subject === "mutable" ? "" : " const"}`;
        this.at(statement.site, `${head} ${expressions.whole(target)}[] = {`, margin);
        const perLine = items[0].kind === "record" ? 1 : 8;
        for (let start = 0; start < items.length; start += perLine) {
          const row = items.slice(start, start + perLine).map((item) => expressions.constant(item));
          this.plain(`${margin}  ${row.join(", ")},`);
        }
        this.plain(`${margin}};`);
        break;
      }
      default: {
        const text = this.ended(statement) as string;
        const isOnlyDeclaration = statement.kind === "declare" && statement.parts.length === 1;
        if (isOnlyDeclaration) this.plain(margin + text);
        else this.at(statement.site, text, margin);
        this.isOpen = !isOnlyDeclaration && statement.site !== undefined;
      }
    }
  }

  private enclosed({ parts }: Scope, margin: string): void {
    this.statements(parts, `${margin}  `);
    this.plain(`${margin}}`);
  }

  private clause(head: string, site: Site | undefined, inner: Scope, margin: string): void {
    const [first] = inner.parts;
    const isAlone = inner.parts.length === 1;
    const text = isAlone && first.site === site && this.ended(first);
    this.at(site, `${head} ${text || "{"}`, margin);
    if (!text) this.enclosed(isAlone && first.kind === "scope" ? first : inner, margin);
  }

  private branch({ parts: [condition, then, otherwise], site }: If, prefix: string, margin: string): void {
    this.clause(`${prefix}if (${this.expressions.whole(condition)})`, site, then, margin);
    const [first, second] = otherwise.parts;
    if (first?.kind === "if" && !second) this.branch(first, "else ", margin);
    else if (first) this.clause("else", site, otherwise, margin);
  }
}
