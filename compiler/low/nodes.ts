// The low-level IR: C as typed trees. Emission builds it, a few passes prune and fold it, and print/ spells it out.
//
// Every node has the same three members. `kind` says what it is, `parts` are the nodes within it, and `subject` is
// all else that gives it its meaning: an operator, a number, or the thing that it refers to. So one walk, one
// comparison and one rewrite (trees.ts) serve every kind. Nodes are never changed once they have a position, and may
// be shared. An expression has no side effects unless it is a call.
import type { Global, Native, Site, Title } from "../ir/ir.ts";
import type { HeapObject } from "../passes/flow/heap.ts";
import type { Rep } from "../passes/representations.ts";
import type { RuntimeName } from "./runtime.ts";

/** A representation, or another type that the runtime uses. print/expressions.ts has the C for each. */
export type CType =
  | Rep
  | ("int8" | "uint8" | "int16" | "uint16" | "u32" | "f32")
  | (
      | "void"
      | "string"
      | "cstring"
      | "code"
      | "handler"
      | "staticCell"
      | "type"
      | "property"
      | "lineage"
      | "member"
      | "sourceFile"
    );

export type ArithmeticOperator = "+" | "-" | "*" | "/" | "%" | "&" | "|" | "^" | "<<" | ">>";
export type ComparisonOperator = "==" | "!=" | "<" | "<=" | ">" | ">=";

/** A global variable, or the flag that says it has been set. */
export interface Datum {
  global: Global;
  isFlag: boolean;
}

interface ExpressionOf<Kind, Subject = undefined> {
  kind: Kind;
  subject: Subject;
  parts: Expression[];
  type: CType;
}

/** A variable of a whole function. Its subject is its name, which no other in the function has. */
export type Variable = ExpressionOf<"variable", string>;

export type Expression =
  | ExpressionOf<"number", number>
  /** A C string, which is only ever shown to a person. */
  | ExpressionOf<"text", string>
  /** A JavaScript string. */
  | ExpressionOf<"literal", string>
  /** A constant or variable of the runtime, a word that a macro pastes, or a variable that one block declares. */
  | ExpressionOf<"name", string>
  | Variable
  | ExpressionOf<"global", Datum>
  /** The cell of a function or class that exists once. */
  | ExpressionOf<"static", HeapObject>
  | ExpressionOf<"call", RuntimeName>
  /** With the type `code`, this is the routine's address, and not a call. */
  | ExpressionOf<"invoke", Routine>
  /** A call through the address that is its first part. The others have exactly the types of the parameters. */
  | ExpressionOf<"indirect">
  | ExpressionOf<"native", Native>
  | ExpressionOf<"unary", "!" | "-" | "&">
  /** `&&` and `||` take any number of parts. */
  | ExpressionOf<"binary", ArithmeticOperator | ComparisonOperator | "&&" | "||">
  | ExpressionOf<"member", string>
  /** A record is the initial value of a struct. */
  | ExpressionOf<"cast" | "conditional" | "index" | "record">;

interface StatementOf<Kind, Parts extends Node[], Subject = undefined> {
  kind: Kind;
  subject: Subject;
  parts: Parts;
  /** What it was compiled from. Only the program's start-up code and tables have none. */
  site: Site | undefined;
  /** A comment for the reader of the C. */
  note?: string;
}

export interface Scope extends StatementOf<"scope", Statement[]> {}
/** Its labels follow its statements. With none it is the default. */
export interface Case extends StatementOf<"case", [Scope, ...Expression[]]> {}

export type Statement =
  | StatementOf<"assign", [target: Expression, value: Expression]>
  | StatementOf<"evaluate", [Expression]>
  | StatementOf<"declare", [target: Expression] | [target: Expression, initial: Expression], "volatile" | undefined>
  | StatementOf<"array", [target: Expression, length: Expression]>
  /** An array with its items, which are constant unless it says otherwise. */
  | StatementOf<"table", [target: Expression, ...Expression[]], "static" | "mutable" | undefined>
  | StatementOf<"if", [Expression, then: Scope, otherwise: Scope]>
  | StatementOf<"switch", [Expression, ...Case[]]>
  | StatementOf<"label" | "goto", [], string>
  | StatementOf<"return", [] | [Expression]>
  | StatementOf<"break", []>
  | Scope
  | Case;

export type Node = Expression | Statement;
export type Code = readonly Statement[];

/** A C function. One without a site is part of start-up, and has exactly its name. */
export interface Routine {
  name: string;
  title?: Title;
  site: Site | undefined;
  /** Whether it is compiled for speed, and not for size. */
  isHot: boolean;
  /** Whether the runtime calls it by name. */
  isExported?: boolean;
  /** Whether it holds code that several routines had. It is never inlined. */
  isShared?: boolean;
  /** If set, each hot file that calls it has a copy, which the C compiler must or may inline. */
  inlining?: "always" | "allowed";
  /** The variables, and the slots that stand for variables, that hold the result of an instruction. */
  temporaries?: Set<Expression>;
  result: CType;
  /** A declaration for each. */
  parameters: Code;
  declarations: Code;
  statements: Code;
}
