// Expressions as C, and the names of all that they refer to.
import type { CType, Datum, Expression, Routine } from "../low/nodes.ts";
import { memoize } from "../memoize.ts";
import type { HeapObject } from "../passes/flow/heap.ts";
import { Literals } from "./literals.ts";
import { type ShownNames, shownTitle } from "./shown-names.ts";
import { cString, identifier } from "./spelling.ts";

export const C_TYPES: Record<CType, string> = {
  bool: "int",
  i32: "ts_i32",
  i64: "ts_i64",
  f64: "double",
  ref: "ts_ref",
  value: "ts_value",
  int8: "signed char",
  uint8: "unsigned char",
  int16: "short",
  uint16: "unsigned short",
  u32: "ts_u32",
  f32: "float",
  void: "void",
  string: "ts_string *",
  cstring: "const char *",
  code: "ts_code",
  handler: "ts_handler",
  staticCell: "ts_static_cell",
  type: "ts_type",
  property: "ts_property",
  lineage: "ts_lineage",
  member: "ts_member",
  sourceFile: "ts_source_file",
};

function doubleLiteral(value: number): string {
  if (!Number.isFinite(value)) return Number.isNaN(value) ? "TS_NAN" : value > 0 ? "TS_INFINITY" : "(-TS_INFINITY)";
  const digits = `${Math.abs(value)}`;
  const literal = /[.e]/.test(digits) ? digits : `${digits}.0`;
  return value < 0 || Object.is(value, -0) ? `(-${literal})` : literal;
}

function wholeLiteral(value: number): string {
  if (Number.isNaN(value)) return "TS_NAN_I64";
  if (Math.abs(value) < 2 ** 31) return value < 0 ? `(${value})` : `${value}`;
  if (value === -(2 ** 31)) return "TS_I32_MIN";
  const magnitude = `(ts_i64)TS_U64(${Math.floor(Math.abs(value) / 2 ** 32)}u, ${Math.abs(value) % 2 ** 32}u)`;
  return value < 0 ? `(-${magnitude})` : `(${magnitude})`;
}

const shownNameOf = ({ global, isFlag }: Datum): string | undefined =>
  isFlag || global.source.isLibrary ? undefined : global.name;

export class Expressions {
  readonly literals = new Literals();
  private readonly names = new Map<Routine | Datum | HeapObject, string>();
  private readonly representative: (routine: Routine) => Routine;
  private readonly shownNames: ShownNames;

  constructor(representative: (routine: Routine) => Routine, shownNames: ShownNames) {
    this.shownNames = shownNames;
    this.representative = representative;
  }

  routineName(routine: Routine): string {
    const chosen = this.representative(routine);
    return chosen.site
      ? this.nameOf(chosen, chosen.name, "F", chosen.title && chosen.site && shownTitle(chosen.title, chosen.site))
      : chosen.name;
  }

  /** An expression that stands alone, and so needs no parentheses. */
  whole(node: Expression): string {
    const { parts } = node;
    if (node.kind === "binary") return parts.map((part) => this.operand(part)).join(` ${node.subject} `);
    if (node.kind !== "conditional") return this.operand(node);
    return `${this.operand(parts[0])} ? ${this.operand(parts[1])} : ${this.operand(parts[2])}`;
  }

  /** In a form that can initialise static data. */
  constant(node: Expression): string {
    if (node.kind === "record") return `{${node.parts.map((part) => this.constant(part)).join(", ")}}`;
    return node.kind === "literal" ? this.literals.addressOf(node.subject) : this.whole(node);
  }

  private operand(node: Expression): string {
    const { parts } = node;
    switch (node.kind) {
      case "variable":
      case "name":
        return node.subject;
      case "number":
        return node.type === "f64" ? doubleLiteral(node.subject) : wholeLiteral(node.subject);
      case "text":
        return cString(node.subject);
      case "literal":
        return this.literals.nameOf(node.subject);
      case "global":
        return this.nameOf(node.subject, node.subject.global.name, "G", shownNameOf(node.subject));
      case "static":
        return this.nameOf(node.subject, node.subject.name, "V");
      case "call":
        return this.applied(node.subject, parts);
      case "invoke":
        if (node.type === "code") return `(ts_code)${this.routineName(node.subject)}`;
        return this.applied(this.routineName(node.subject), parts);
      case "indirect": {
        const [address, ...args] = parts;
        const types = args.map(({ type }) => C_TYPES[type]).join(", ") || "void";
        return this.applied(`((${C_TYPES[node.type]} (*)(${types}))${this.operand(address)})`, args);
      }
      case "native":
        return this.applied(node.subject.name, parts);
      case "unary":
        return node.subject === "!" ? `!${this.operand(parts[0])}` : `(${node.subject}${this.operand(parts[0])})`;
      case "cast":
        return `(${C_TYPES[node.type]})${this.operand(parts[0])}`;
      case "member":
        return `${this.operand(parts[0])}.${node.subject}`;
      case "index":
        return `${this.operand(parts[0])}[${this.whole(parts[1])}]`;
      case "record":
        return this.constant(node);
      case "binary":
      case "conditional":
        return `(${this.whole(node)})`;
    }
  }

  /** Arguments keep their parentheses, in case the callee is a careless macro. */
  private applied(callee: string, args: Expression[]): string {
    return `${callee}(${args.map((arg) => this.operand(arg)).join(", ")})`;
  }

  private nameOf(item: Routine | Datum | HeapObject, name: string, letter: string, shown?: string): string {
    return memoize(this.names, item, () => {
      const [stem, suffix] = [identifier(name, "anonymous"), `_${letter}${this.names.size}`];
      return shown === undefined ? stem + suffix : this.shownNames.add(shown, stem, suffix);
    });
  }
}
