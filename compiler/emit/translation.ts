// The code of each instruction of an instance, and which of it is needed.
//
// Every instruction that can run is translated by itself, in order, into a piece of low-level IR that assigns the
// instruction's own variables. A piece is needed if it has an effect or ends a block, or if a needed piece refers to
// one of its variables. The rest is dead code, and is dropped with all that only it refers to.

import { immediateDominators } from "../ir/graph.ts";
import type { Block, Instruction, Local } from "../ir/ir.ts";
import { expression, NOTHING, number, sequence } from "../low/build.ts";
import type { Code, Expression, Node, Variable } from "../low/nodes.ts";
import { findAll, isSame, locate } from "../low/trees.ts";
import { memoize } from "../memoize.ts";
import { isIndexed } from "../passes/flow/elements.ts";
import {
  EMPTY,
  type Flow,
  isOnly,
  may,
  NEGATIVE_ZERO,
  NULLISH,
  NUMBER,
  ofObjects,
  UNDEFINED,
  without,
} from "../passes/flow/flow.ts";
import type { HeapObject } from "../passes/flow/heap.ts";
import type { Instance } from "../passes/flow/instance.ts";
import { toNumber } from "../passes/flow/ranges.ts";
import { type ByWord, isSingleton } from "../passes/layout.ts";
import { type Rep, repOf } from "../passes/representations.ts";
import { identifier } from "../print/spelling.ts";
import { hasResult, inputFlow } from "./calls.ts";
import { truthy } from "./conditions.ts";
import type { Emitter, Input } from "./emitter.ts";
import { emitInstruction, type Surroundings } from "./instructions.ts";
import { sizingOf } from "./sizing.ts";
import { Step } from "./step.ts";
import { constant, convert, isShared, isWhole, narrowedTo, singleton, type Value } from "./values.ts";

/** What a variable is for. */
export interface Role {
  /** The instruction that assigns it. Inputs, the frame and locals that stay in memory have none. */
  definition?: Instruction;
  input?: Input;
  isLocal?: boolean;
  /** Whether it is only there for a debugger to show. */
  isShown?: boolean;
  /** Set for an array of this many bytes, in which an object is made. */
  room?: ByWord;
}

export interface Piece {
  code: Code;
  /** What a branch tests, or a return or throw gives. */
  operand?: Expression;
  hasEffect: boolean;
  /** A last statement, needed only if the instruction's own variable is read. */
  ifUsed?: Code;
}

const DEREFERENCES = new Set<Instruction["op"]>(["getField", "setField", "getIndex", "setIndex"]);

export class Translation implements Surroundings {
  readonly emitter: Emitter;
  readonly instance: Instance;
  readonly pieces = new Map<Instruction, Piece>();
  readonly continuation: HeapObject | undefined;
  private readonly values: Value[] = [];
  private readonly roles = new Map<Variable, Role>();
  private readonly checkedIn = new Map<Expression, Set<number>>();
  private dominators: number[] | undefined;
  private readonly shared = new Map<Input | Local | "frame", Value>();

  constructor(emitter: Emitter, instance: Instance) {
    this.emitter = emitter;
    this.instance = instance;
    this.continuation = [...instance.allocations.values()].find(({ kind }) => kind === "continuation");
    for (const instruction of instance.liveInstructions()) this.emit(instruction);
  }

  input(input: Input): Value {
    return memoize(this.shared, input, () => {
      const name =
        typeof input === "number" ? `${this.labelOfParameter(input)}_p${input}` : input === "this" ? "self" : input;
      return this.declare(name, { input }, inputFlow(this.instance, input));
    });
  }

  local(local: Local, assigned?: Value): Value {
    if (local.isShown) return memoize(this.shared, local, () => this.shownLocal(local, assigned));
    const name = `${identifier(local.name, "t").toLowerCase()}_v${this.shared.size}`;
    return memoize(this.shared, local, () =>
      this.declare(name, { isLocal: true }, this.instance.locals.get(local)?.flow ?? EMPTY),
    );
  }

  frame(): Value {
    return memoize(this.shared, "frame", () =>
      this.declare("frame", {}, ofObjects(this.continuation ? [this.continuation] : [])),
    );
  }

  roleOf(variable: Variable): Role {
    return this.roles.get(variable) as Role;
  }

  valueOf(instruction: Instruction): Value {
    return this.values[instruction.index];
  }

  /** What a phi receives along the edge from a block. */
  incoming(phi: Instruction, from: Block): Expression {
    return convert(this.valueOf(phi.args[phi.block.predecessors.indexOf(from)]), this.valueOf(phi).rep);
  }

  /** The blocks to which control can really pass. */
  successorsOf(block: Block): Block[] {
    return block.successors.filter((successor) => this.instance.takes(block, successor));
  }

  /** The instructions that the effects and the control flow of some blocks depend on. */
  neededIn(blocks: Set<Block>): Set<Instruction> {
    const needed = new Set(
      [...this.pieces].flatMap(([instruction, { hasEffect }]) =>
        blocks.has(instruction.block) && (hasEffect || isTerminator(instruction)) ? [instruction] : [],
      ),
    );
    for (const instruction of needed) {
      for (const { variable } of this.usesOf(instruction, blocks)) {
        const { definition } = this.roleOf(variable);
        if (definition) needed.add(definition);
      }
    }
    return needed;
  }

  /** A phi uses each argument at the end of the block that it comes from. */
  usesOf(instruction: Instruction, blocks: Set<Block>): { variable: Variable; block: Block }[] {
    const usedIn = (code: readonly Node[], block: Block): { variable: Variable; block: Block }[] =>
      findAll(code, "variable").map((variable) => ({ variable, block }));
    const { block } = instruction;
    const piece = this.pieces.get(instruction);
    if (instruction.op !== "phi") return usedIn(piece?.operand ? [piece.operand] : (piece?.code ?? NOTHING), block);
    const sources = block.predecessors.filter((from) => blocks.has(from) && this.instance.takes(from, block));
    return sources.flatMap((from) => usedIn([this.incoming(instruction, from)], from));
  }

  /** Only the first access on any path needs to test a variable for undefined and null. */
  private dereferenced(value: Value, block: Block): Value {
    if (!may(value.flow, NULLISH) || isOnly(value.flow, NULLISH)) return value;
    const checks = memoize(this.checkedIn, value.code, () => new Set<number>());
    this.dominators ??= immediateDominators(this.instance.body.blocks);
    for (let at = block.index; ; at = this.dominators[at]) {
      if (checks.has(at)) return { ...value, flow: without(value.flow, NULLISH) };
      if (at === 0) break;
    }
    checks.add(block.index);
    return value;
  }

  /** Narrowing leaves many phis that get the same variable on every edge. They need none of their own. */
  private merged({ args, block }: Instruction, result: Value): Value {
    const sources = args
      .filter((_, position) => this.instance.takes(block.predecessors[position], block))
      .map((arg) => this.valueOf(arg));
    const [first] = sources;
    const isOne = sources.every(
      (source) => source !== undefined && isSame(source.code, first.code) && source.rep === result.rep,
    );
    const isSharedUnit = sources.every((source) => source && isShared(source));
    return first && isOne ? { ...narrowedTo(first, result.flow), isSharedUnit } : { ...result, isSharedUnit };
  }

  /** Whether the function's result is sure to be the shared cell, if it is one Latin-1 unit. */
  returnsSharedUnit(): boolean {
    return [...this.pieces.keys()].every(({ op, args }) => op !== "return" || isShared(this.valueOf(args[0])));
  }

  /** A parameter that is never assigned shows itself, and so appears in a backtrace. A constant gets a variable too. */
  private shownLocal(local: Local, assigned: Value | undefined): Value {
    const { instance, emitter } = this;
    const name = emitter.shownNames.addLocal(local.name);
    const writes = instance.body.instructions.filter((each) => each.op === "setLocal" && each.local === local);
    const given = assigned?.code.kind === "variable" ? assigned.code : undefined;
    const role = given && this.roleOf(given);
    if (given && role?.input !== undefined && !role.isShown && writes.length === 1 && !this.continuation) {
      given.subject = name;
      role.isShown = true;
      return assigned as Value;
    }
    const flow = instance.locals.get(local)?.flow ?? EMPTY;
    const rep = repOf(flow);
    return { code: this.variable(name, rep, { isLocal: true, isShown: true }), rep, flow };
  }

  private labelOfParameter(position: number): string {
    const parameter = this.instance.body.instructions.find(
      (each) => each.op === "parameter" && each.position === position,
    );
    return identifier(parameter?.label ?? "", "argument").toLowerCase();
  }

  private variable(name: string, rep: Rep, role: Role): Variable {
    const variable = expression("variable", name, rep) as Variable;
    this.roles.set(variable, role);
    return variable;
  }

  private declare(name: string, role: Role, flow: Flow): Value {
    if (isSingleton(flow)) return singleton(flow);
    const rep = repOf(flow);
    return { code: flow === EMPTY ? number(0, rep) : this.variable(name, rep, role), rep, flow };
  }

  private operandOf(terminator: Instruction): Expression | undefined {
    const value = terminator.args[0] && this.valueOf(terminator.args[0]);
    if (terminator.op === "branch")
      return this.successorsOf(terminator.block).length > 1 ? truthy(this.emitter, value) : undefined;
    if (terminator.op === "throw") return convert(value, "value");
    return terminator.op === "return" && hasResult(this.instance)
      ? convert(value, repOf(this.instance.result.flow))
      : undefined;
  }

  private emit(instruction: Instruction): void {
    if (isTerminator(instruction)) {
      this.pieces.set(instruction, {
        code: NOTHING,
        operand: this.operandOf(instruction),
        hasEffect: instruction.op === "throw",
      });
      return;
    }
    const name = `${identifier(instruction.label ?? "", "t").toLowerCase()}_${instruction.index}`;
    const result = this.declare(name, { definition: instruction }, this.instance.flowOf(instruction));
    const readsElement =
      instruction.op === "getIndex" && this.valueOf(instruction.args[0]).flow.objects.every(isIndexed);
    if (readsElement && result.rep === "value" && isOnly(result.flow, NUMBER | UNDEFINED)) {
      // The C compiler drops whichever of the two forms goes unused.
      result.untagged = this.declare(`number_${name}`, { definition: instruction }, toNumber(result.flow));
    }
    if (instruction.op === "phi") {
      this.values[instruction.index] = this.merged(instruction, result);
      this.pieces.set(instruction, { code: NOTHING, hasEffect: false });
      return;
    }
    const args = instruction.args.map((arg) => this.valueOf(arg));
    if (DEREFERENCES.has(instruction.op)) args[0] = this.dereferenced(args[0], instruction.block);
    const step = new Step(this.emitter, this.instance, instruction, args, result);
    const { delegatesOn, parameterCount } = this.instance.function;
    if (delegatesOn !== undefined)
      step.caller = { site: this.input(parameterCount - 2).code, message: this.input(parameterCount - 1) };
    if (instruction.op === "getIndex" || instruction.op === "intrinsic")
      step.point = this.variable(`point_${name}`, "i32", { definition: instruction });
    const room = this.emitter.stackCells.roomFor(this.instance, instruction);
    if (room === "room") step.room = { code: this.input("room").code, isCertain: false };
    else if (room) step.room = { code: this.variable(`room_${name}`, "ref", { room }), isCertain: true };
    const count = step.isHot ? sizingOf(instruction)?.args.at(-1) : undefined;
    step.expectedLength = count?.op === "const" ? constant(count.value) : count && this.valueOf(count);
    let code = emitInstruction(step, this);
    const signless = without(result.flow, NEGATIVE_ZERO);
    const isCalculation = instruction.op === "arithmetic" || instruction.op === "negate";
    if (isCalculation && result.rep === "f64" && isWhole(repOf(signless)) && !step.isSettled) {
      const twin = this.declare(`whole_${name}`, { definition: instruction }, signless);
      code = sequence(code, emitInstruction(new Step(this.emitter, this.instance, instruction, args, twin), this));
      step.result = { ...step.result, signless: twin };
    }
    this.values[instruction.index] = step.result;
    const { site } = instruction;
    this.pieces.set(instruction, {
      code: locate(code, site),
      hasEffect: step.hasEffect,
      ifUsed: locate(step.ifUsed, site),
    });
  }
}

function isTerminator(instruction: Instruction): boolean {
  return instruction.block.instructions.at(-1) === instruction;
}
