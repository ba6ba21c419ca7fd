// Translates a pattern's program to a C function, an instruction at a time. runtime-c/regexp/match.c says what each
// does, and runtime-c/regexp/compiled.h has the macros.
//
// Each instruction becomes a few statements, and each jump a goto. A choice pushes where to go on if the match fails,
// and one switch at the end pops it. The function must find the same match as the interpreter, which still runs any
// pattern that is left out.
import { RE_UNBOUNDED, RE_UNICODE } from "../lib/constants.ts";
import { indent, lines } from "../print/spelling.ts";
import type { Classes } from "./classes.ts";
import {
  cannotFail,
  type Decoded,
  guardOf,
  holdsWide,
  membersAt,
  passesWide,
  reachableInstructions,
} from "./decode.ts";
import type { Listing } from "./lister/listing.ts";

/** A longer program costs the C compiler more time than it is likely to save. */
const MAX_INSTRUCTIONS = 600;
/** Each is a variable that lives across every jump. With 280 of them, clang takes half a minute. */
const MAX_REGISTERS = 64;
const SETS_REGISTER = ["note", "mark", "store", "look"];

export function isTranslatable(listing: Listing): boolean {
  const instructions = reachableInstructions(listing);
  const isAwkward = ({ operation, operands }: Decoded): boolean => operation === "reference" && operands[1] !== 0;
  const setters = instructions.filter(({ operation }) => SETS_REGISTER.includes(operation));
  const registers = new Set(setters.map(({ operands }) => operands[0]));
  return instructions.length <= MAX_INSTRUCTIONS && registers.size <= MAX_REGISTERS && !instructions.some(isAwkward);
}

/** The function `name` for narrow text, which hands wide text to another. Surrogate pairs are for the interpreter. */
export function matcherDefinitions(name: string, listing: Listing, classes: Classes): string {
  const narrow = (wide: string): string => new Matcher(listing, classes, false).definition(name, wide);
  if (listing.flags & RE_UNICODE) return narrow("ts_regexp_interpret");
  return lines(new Matcher(listing, classes, true).definition(`${name}_wide`), narrow(`${name}_wide`));
}

class Matcher {
  private readonly listing: Listing;
  private readonly classes: Classes;
  private readonly isWide: boolean;
  /** What to do on popping each kind of entry. An entry that restores a register has a negative number. */
  private readonly resumptions = new Map<number, string>();
  private readonly labels = new Set<number>();
  private readonly registers = new Set<number>();

  constructor(listing: Listing, classes: Classes, isWide: boolean) {
    this.listing = listing;
    this.classes = classes;
    this.isWide = isWide;
  }

  definition(name: string, wideMatcher?: string): string {
    const instructions = reachableInstructions(this.listing);
    const statements = instructions.map((instruction) => this.translate(instruction));
    const body = instructions.map(({ offset }, index) =>
      lines(this.labels.has(offset) && `i${offset}:`, indent(statements[index])),
    );
    const registers = [...this.registers].map((number) => `r${number}`);
    const cases = [...this.resumptions].map(([kind, code]) => `case ${kind}: ${code}`);
    return lines(
      `static ${this.isWide ? "TS_NOINLINE " : ""}int ${name}(ts_ref program, ts_string *text, ts_i32 start, int sticky) {`,
      `  TS_RE_LOCALS(unsigned ${this.isWide ? "short" : "char"});`,
      registers.length > 0 && `  ptrdiff_t ${registers.join(", ")};`,
      wideMatcher && `  if (TS_UNLIKELY(TS_IS_WIDE(text))) return ${wideMatcher}(program, text, start, sticky);`,
      "  TS_RE_ENTER;",
      this.search(),
      registers.length > 0 && `  ${registers.join(" = ")} = -1;`,
      ...body,
      "fail:",
      cases.length > 0 && indent(lines("if (top != stack) switch (TS_RE_POP) {", ...cases, "}")),
      indent(this.retry()),
      "interpret:",
      "  return ts_regexp_interpret(program, text, (ts_i32)from, sticky);",
      "}",
    );
  }

  /** Moves `from` to where a match could start. */
  private search(): string {
    const { isAnchored, hasLandmark, first } = this.listing;
    const start = "  at = from;";
    if (isAnchored) return start;
    return lines(
      "  if (!sticky) {",
      "search:",
      hasLandmark && !this.isWide && "    TS_RE_APPROACH_LANDMARK;",
      `    while (from < length && !${this.allows(first, "from")}) from++;`,
      "  }",
      start,
    );
  }

  private retry(): string {
    const { isAnchored, leadingRun } = this.listing;
    if (isAnchored) return "return 0;";
    return lines(
      "if (sticky || from == length) return 0;",
      "from++;",
      leadingRun !== 0 &&
        `if (${this.has(leadingRun, "from - 1")}) while (from < length && ${this.has(leadingRun, "from")}) from++;`,
      "goto search;",
    );
  }

  private test(offset: number, unit: string, ifWide: string): string {
    const narrow = this.classes.test(membersAt(this.listing, offset), unit);
    return this.isWide ? `(${unit} < 256 ? ${narrow} : ${ifWide})` : narrow;
  }

  private has(set: number, position: string): string {
    const [unit, always] = [`units[${position}]`, holdsWide(this.listing, set)];
    const lookUp = `TS_RE_HAS_WIDE(${set - this.listing.code}, ${unit})`;
    return this.test(set, unit, always === undefined ? lookUp : `${Number(always)}`);
  }

  private allows(guard: number, position: string): string {
    return this.test(guard, `units[${position}]`, `${Number(passesWide(this.listing, guard))}`);
  }

  private passes(instruction: Decoded): string {
    return `(at == length || ${this.allows(guardOf(instruction), "at")})`;
  }

  private jump(offset: number): string {
    this.labels.add(offset);
    return `goto i${offset};`;
  }

  private register(number: number): string {
    this.registers.add(number);
    return `r${number}`;
  }

  private pushPath(instruction: Decoded, target: number): string {
    this.resumptions.set(instruction.offset, `at = top[1]; ${this.jump(target)}`);
    return `TS_RE_PUSH(${instruction.offset}, at);`;
  }

  private assign({ operands: [number], end }: Decoded, value: string): string {
    const register = this.register(number);
    if (cannotFail(this.listing, end)) return `${register} = ${value};`;
    this.resumptions.set(~number, `${register} = top[1]; goto fail;`);
    return `if (top != stack) TS_RE_PUSH(${~number}, ${register});\n${register} = ${value};`;
  }

  private run(instruction: Decoded): string {
    const [set, least, most, givesBack] = instruction.operands;
    const limit = most === RE_UNBOUNDED ? "length" : "limit";
    const scan = lines(
      most !== RE_UNBOUNDED && `limit = length - at > ${most} ? at + ${most} : length;`,
      least > 0 && `if (length - at < ${least}) goto fail;`,
      `lowest = at + ${least};`,
      least === 1 && `if (!${this.has(set, "at")}) goto fail;\nat++;`,
      `while (at < ${limit} && ${this.has(set, "at")}) at++;`,
      least > 1 && "if (at < lowest) goto fail;",
    );
    if (!givesBack || least === most || cannotFail(this.listing, instruction.end)) return scan;
    const giveBack = [
      "at = top[1]; lowest = top[-1];",
      `do at--; while (at >= lowest && !${this.allows(guardOf(instruction), "at")});`,
      "if (at < lowest) { top -= 2; goto fail; }",
      `top[1] = (ts_i32)at; top += 2; ${this.jump(instruction.end)}`,
    ];
    this.resumptions.set(instruction.offset, giveBack.join("\n  "));
    return `${scan}\nif (at > lowest) { TS_RE_PUSH(0, lowest); TS_RE_PUSH(${instruction.offset}, at); }`;
  }

  private done(): string {
    const spans = Array.from({ length: 2 * this.listing.groupCount }, (_, number) =>
      number < 2 ? ["from", "at"][number] : this.register(number),
    );
    const stores = spans.map((value, number) => `spans[${number}] = (ts_i32)${value};`);
    return lines("{", "  ts_i32 *spans = &ts_regexp_start(program);", indent(stores.join("\n")), "  return 1;", "}");
  }

  private translate(instruction: Decoded): string {
    const [first, second, third] = instruction.operands;
    const require = (condition: string): string => `if (!(${condition})) goto fail;`;
    switch (instruction.operation) {
      case "unit":
        return first > 255 && !this.isWide ? "goto fail;" : `${require(`at < length && units[at] == ${first}`)}\nat++;`;
      case "set":
        return `${require(`at < length && ${this.has(first, "at")}`)}\nat++;`;
      case "setBehind":
        return `${require(`at > 0 && ${this.has(first, "at - 1")}`)}\nat--;`;
      case "run":
        return this.run(instruction);
      case "jump":
        return this.jump(first);
      case "branch":
        return `if (at == length || !${this.allows(guardOf(instruction), "at")}) ${this.jump(first)}`;
      case "tryNext":
        return `if (!${this.passes(instruction)}) ${this.jump(first)}\n${this.pushPath(instruction, first)}`;
      case "tryTarget":
        return `if ${this.passes(instruction)} { ${this.pushPath(instruction, instruction.end)} ${this.jump(first)} }`;
      case "note":
        return `${this.register(first)} = at;`;
      case "mark":
        return this.assign(instruction, "at");
      case "store":
        return this.assign(instruction, `${second}`);
      case "increment":
        return this.assign(instruction, `r${first} + 1`);
      case "jumpIfBelow":
        return `if (${this.register(second)} < ${third}) ${this.jump(first)}`;
      case "progress":
        return `if (${this.register(first)} != at) ${this.jump(second)}`;
      case "textStart":
        return require("at == 0");
      case "textEnd":
        return require("at == length");
      case "lineStart":
        return require("at == 0 || TS_RE_ENDS_LINE(units[at - 1])");
      case "lineEnd":
        return require("at == length || TS_RE_ENDS_LINE(units[at])");
      case "boundary": {
        const [before, after] = [`at > 0 && ${this.has(first, "at - 1")}`, `at < length && ${this.has(first, "at")}`];
        return require(`(${before}) ${second ? "!=" : "=="} (${after})`);
      }
      case "reference":
        return `TS_RE_PASS_REFERENCE(${this.register(2 * first)}, ${this.register(2 * first + 1)});`;
      case "look":
        return `${this.register(first)} = top - stack;\n${this.register(first + 1)} = at;`;
      case "lookSucceeded":
        return `top = ts_re_drop_paths(stack + r${first}, top);\nat = r${first + 1};`;
      case "lookRefuted":
        return `top = ts_re_drop_paths(stack + r${first}, top);\ngoto fail;`;
      case "fail":
        return "goto fail;";
      case "done":
        return this.done();
    }
  }
}
