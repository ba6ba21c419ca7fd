// The emission of one instruction.
//
// An operation is a function from a step to code. It gives its result with `yields` or `computes`, which convert it to
// the right representation, or write nothing if the result is already known. Code that stores, may throw or calls
// something that might must pass through `effect`, or it is dropped when its result is unused.

import type { Instruction } from "../ir/ir.ts";
import { assign, call, NOTHING, named, run, sequence, text } from "../low/build.ts";
import type { Code, Expression, Variable } from "../low/nodes.ts";
import { EMPTY, type Flow, isEmpty } from "../passes/flow/flow.ts";
import type { Instance } from "../passes/flow/instance.ts";
import { isSingleton } from "../passes/layout.ts";
import type { Rep } from "../passes/representations.ts";
import type { Emitter } from "./emitter.ts";
import { asNumber, convert, type Value } from "./values.ts";

export type ErrorKind = "TYPE" | "RANGE" | "REFERENCE";

export class Step {
  readonly emitter: Emitter;
  readonly instance: Instance;
  readonly instruction: Instruction;
  readonly args: Value[];
  /** Where the result goes. An operation may replace it by a value that exists already. */
  result: Value;
  /** Whether the code must run even if nothing uses its result. */
  hasEffect = false;
  /** A variable for the code point of a string result. */
  point: Variable | undefined;
  /** The statement that makes that string, which is left out if nothing reads it. */
  ifUsed = NOTHING;
  /** Memory on the stack for a new object that the instruction yields. A caller may have given none. */
  room: { code: Expression; isCertain: boolean } | undefined;
  /** For a new array: how many elements it is about to get room for. */
  expectedLength: Value | undefined;
  /** In a delegate: the site of the instruction that it works for, and that one's message for a call that fails. */
  caller: { site: Expression; message: Value } | undefined;

  constructor(emitter: Emitter, instance: Instance, instruction: Instruction, args: Value[], result: Value) {
    this.emitter = emitter;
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

  /** Whether speed matters more than size. */
  get isHot(): boolean {
    return this.emitter.hot.has(this.instance);
  }

  get site(): Expression {
    return this.caller?.site ?? this.emitter.site(this.instruction.site);
  }

  yields(value: Value): Code {
    if (this.isSettled || isEmpty(value.flow)) return NOTHING;
    const { code, rep, untagged } = this.result;
    return sequence(
      assign(code, convert(value, rep)),
      untagged && assign(untagged.code, convert(asNumber(value), untagged.rep)),
    );
  }

  /** Yields an expression that has the instruction's own flow. */
  computes(code: Expression, rep: Rep): Code {
    return this.yields({ code, rep, flow: this.flow });
  }

  /** Hot code then branches on a condition instead of choosing by it, which lets later tests fold away. */
  likely(condition: Expression): Expression {
    return this.isHot && condition.kind !== "number" ? call("TS_LIKELY", condition) : condition;
  }

  effect(code: Code): Code {
    this.hasEffect ||= code.length > 0;
    return code;
  }

  fail(kind: ErrorKind, message: string | Value): Code {
    const code = typeof message === "string" ? text(message) : call("ts_string_to_cstring", message.code);
    return this.effect(run("ts_fail", named(`TS_${kind}_ERROR`, "i32"), code, this.site));
  }

  /** Throws because a value is not of the expected sort. The caller says whether that counts as an effect. */
  failCast(value: Value, expected: string): Code {
    return run("ts_fail_cast", convert(value, "value"), text(expected), this.site);
  }
}
