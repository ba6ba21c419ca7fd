// The emission of one instruction.
import type { Instruction } from "../ir/ir.ts";
import { EMPTY, type Flow, isEmpty } from "../passes/flow/flow.ts";
import type { Instance } from "../passes/flow/instance.ts";
import { isSingleton } from "../passes/layout.ts";
import type { Rep } from "../passes/representations.ts";
import { cString } from "./symbols.ts";
import type { Unit } from "./unit.ts";
import { asNumber, convert, type Value } from "./values.ts";

export type ErrorKind = "TYPE" | "RANGE" | "REFERENCE";

export class Step {
  readonly unit: Unit;
  readonly instance: Instance;
  readonly instruction: Instruction;
  readonly args: Value[];
  /** Where the result goes. An operation may replace it by a value that exists already. */
  result: Value;
  /** Whether the code must run even if nothing uses its result. */
  hasEffect = false;
  /** A variable for the code point of a string result. */
  point = "";
  /** The statement that makes that string, which is left out if nothing reads it. */
  ifUsed = "";
  /** Memory on the stack for a new object that the instruction yields. A caller may have given none. */
  room: { code: string; isCertain: boolean } | undefined;

  constructor(unit: Unit, instance: Instance, instruction: Instruction, args: Value[], result: Value) {
    this.unit = unit;
    this.instance = instance;
    this.instruction = instruction;
    this.args = args;
    this.result = result;
  }

  get flow(): Flow {
    return this.result.flow;
  }

  /** Whether the result needs no code: it is known, or the instruction never completes. */
  get isSettled(): boolean {
    return this.flow === EMPTY || isSingleton(this.flow);
  }

  get site(): string {
    return this.unit.site(this.instruction.site);
  }

  as(value: Value, rep: Rep): string {
    return convert(this.unit, value, rep);
  }

  yields(value: Value): string {
    if (this.isSettled || isEmpty(value.flow)) return "";
    const { code, rep, untagged } = this.result;
    return lines(
      `${code} = ${this.as(value, rep)};`,
      untagged && `${untagged.code} = ${this.as(asNumber(this.unit, value), untagged.rep)};`,
    );
  }

  /** Yields a C expression that has the instruction's own flow. */
  computes(code: string, rep: Rep): string {
    return this.yields({ code, rep, flow: this.flow });
  }

  effect(statement: string): string {
    this.hasEffect ||= statement !== "";
    return statement;
  }

  fail(kind: ErrorKind, message: string): string {
    return this.effect(`ts_fail(TS_${kind}_ERROR, ${cString(message)}, ${this.site});`);
  }
}

export function lines(...statements: (string | false | undefined)[]): string {
  return statements.filter((statement) => statement).join("\n");
}

export function indent(statements: string): string {
  return statements.replace(/^(?!#|$)/gm, "  ");
}

function clause(statements: string): string {
  return /\n|^if /.test(statements) || statements === "" ? `{\n${indent(statements)}\n}` : statements;
}

export function not(condition: string): string {
  if (condition === "0" || condition === "1") return condition === "0" ? "1" : "0";
  return condition.startsWith("!") ? condition.slice(1) : `!${condition}`;
}

/** Conditions are primary expressions or negations of one, so that they combine without more parentheses. */
export function allOf(...conditions: string[]): string {
  const parts = conditions.filter((condition) => condition !== "1");
  if (parts.includes("0")) return "0";
  return parts.length > 1 ? `(${parts.join(" && ")})` : (parts[0] ?? "1");
}

export function anyOf(...conditions: string[]): string {
  const parts = conditions.filter((condition) => condition !== "0");
  if (parts.includes("1")) return "1";
  return parts.length > 1 ? `(${parts.join(" || ")})` : (parts[0] ?? "0");
}

export function ifElse(condition: string, then: string, otherwise = ""): string {
  if (condition === "1" || then === otherwise) return then;
  if (condition === "0") return otherwise;
  if (then === "") return ifElse(not(condition), otherwise);
  const head = `if ${condition.startsWith("(") ? condition : `(${condition})`} ${clause(then)}`;
  return otherwise === "" ? head : `${head}\nelse ${clause(otherwise)}`;
}
