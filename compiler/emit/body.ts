// The code of each instruction of a function, and which of it is needed.

import { immediateDominators } from "../ir/graph.ts";
import type { Block, Instruction, Local } from "../ir/ir.ts";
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
import { hasResult, inputFlow } from "./calls.ts";
import { truthy } from "./conditions.ts";
import { emitInstruction, type Surroundings } from "./instructions.ts";
import { lines, Step } from "./step.ts";
import { identifier, Marks } from "./symbols.ts";
import type { Input, Unit } from "./unit.ts";
import { convert, isShared, isWhole, narrowedTo, singleton, type Value } from "./values.ts";

export interface Variable {
  name: string;
  rep: Rep;
  /** The instruction that assigns it. Inputs, the frame and locals that stay in memory have none. */
  definition?: Instruction;
  input?: Input;
  isLocal?: boolean;
  /** Set for an array of this many bytes, in which an object is made. */
  room?: ByWord;
}

export interface Piece {
  /** Statements; for a branch, return or throw, its operand. */
  code: string;
  hasEffect: boolean;
  /** A last statement, needed only if the instruction's own variable is read. */
  ifUsed?: string;
}

const DEREFERENCES = new Set<Instruction["op"]>(["getField", "setField", "getIndex", "setIndex"]);

export class Body implements Surroundings {
  readonly unit: Unit;
  readonly instance: Instance;
  readonly variables = new Marks<Variable>("\x06");
  readonly pieces = new Map<Instruction, Piece>();
  readonly continuation: HeapObject | undefined;
  private readonly values: Value[] = [];
  private readonly checkedIn = new Map<string, Set<number>>();
  private dominators: number[] | undefined;
  private readonly shared = new Map<Input | Local | "frame", Value>();

  constructor(unit: Unit, instance: Instance) {
    this.unit = unit;
    this.instance = instance;
    this.continuation = [...instance.allocations.values()].find(({ kind }) => kind === "continuation");
    for (const instruction of instance.liveInstructions()) this.emit(instruction);
  }

  input(input: Input): Value {
    return memoize(this.shared, input, () => {
      const name =
        typeof input === "number" ? `${this.labelOfParameter(input)}_p${input}` : input === "this" ? "self" : input;
      return this.declare({ name, input }, inputFlow(this.instance, input));
    });
  }

  local(local: Local): Value {
    const name = `${identifier(local.name, "t").toLowerCase()}_v${this.shared.size}`;
    return memoize(this.shared, local, () =>
      this.declare({ name, isLocal: true }, this.instance.locals.get(local)?.flow ?? EMPTY),
    );
  }

  frame(): Value {
    return memoize(this.shared, "frame", () =>
      this.declare({ name: "frame" }, ofObjects(this.continuation ? [this.continuation] : [])),
    );
  }

  valueOf(instruction: Instruction): Value {
    return this.values[instruction.index];
  }

  /** What a phi receives along the edge from a block. */
  incoming(phi: Instruction, from: Block): string {
    return convert(this.unit, this.valueOf(phi.args[phi.block.predecessors.indexOf(from)]), this.valueOf(phi).rep);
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
      for (const { variable } of this.usesOf(instruction, blocks))
        if (variable.definition) needed.add(variable.definition);
    }
    return needed;
  }

  /** A phi uses each argument at the end of the block that it comes from. */
  usesOf(instruction: Instruction, blocks: Set<Block>): { variable: Variable; block: Block }[] {
    const usedIn = (code: string, block: Block): { variable: Variable; block: Block }[] =>
      this.variables.findIn(code).map((variable) => ({ variable, block }));
    const { block } = instruction;
    if (instruction.op !== "phi") return usedIn(this.pieces.get(instruction)?.code ?? "", block);
    const sources = block.predecessors.filter((from) => blocks.has(from) && this.instance.takes(from, block));
    return sources.flatMap((from) => usedIn(this.incoming(instruction, from), from));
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
    const isSame = sources.every(
      (source) => source !== undefined && source.code === first.code && source.rep === result.rep,
    );
    const isSharedUnit = sources.every((source) => source && isShared(source));
    return first && isSame ? { ...narrowedTo(first, result.flow), isSharedUnit } : { ...result, isSharedUnit };
  }

  /** Whether the function's result is sure to be the shared cell, if it is one Latin-1 unit. */
  returnsSharedUnit(): boolean {
    return [...this.pieces.keys()].every(({ op, args }) => op !== "return" || isShared(this.valueOf(args[0])));
  }

  private labelOfParameter(position: number): string {
    const parameter = this.instance.body.instructions.find(
      (each) => each.op === "parameter" && each.position === position,
    );
    return identifier(parameter?.label ?? "", "argument").toLowerCase();
  }

  private declare(variable: Omit<Variable, "rep">, flow: Flow): Value {
    if (isSingleton(flow)) return singleton(this.unit, flow);
    const rep = repOf(flow);
    return { code: flow === EMPTY ? "0" : this.variables.mark({ ...variable, rep }), rep, flow };
  }

  private operandOf(terminator: Instruction): string {
    const value = terminator.args[0] && this.valueOf(terminator.args[0]);
    if (terminator.op === "branch")
      return this.successorsOf(terminator.block).length > 1 ? truthy(this.unit, value) : "";
    if (terminator.op === "throw") return convert(this.unit, value, "value");
    return terminator.op === "return" && hasResult(this.instance)
      ? convert(this.unit, value, repOf(this.instance.result.flow))
      : "";
  }

  private emit(instruction: Instruction): void {
    if (isTerminator(instruction)) {
      this.pieces.set(instruction, { code: this.operandOf(instruction), hasEffect: instruction.op === "throw" });
      return;
    }
    const name = `${identifier(instruction.label ?? "", "t").toLowerCase()}_${instruction.index}`;
    const result = this.declare({ name, definition: instruction }, this.instance.flowOf(instruction));
    const readsElement =
      instruction.op === "getIndex" && this.valueOf(instruction.args[0]).flow.objects.every(isIndexed);
    if (readsElement && result.rep === "value" && isOnly(result.flow, NUMBER | UNDEFINED)) {
      // The C compiler drops whichever of the two forms goes unused.
      result.untagged = this.declare({ name: `number_${name}`, definition: instruction }, toNumber(result.flow));
    }
    if (instruction.op === "phi") {
      this.values[instruction.index] = this.merged(instruction, result);
      this.pieces.set(instruction, { code: "", hasEffect: false });
      return;
    }
    const args = instruction.args.map((arg) => this.valueOf(arg));
    if (DEREFERENCES.has(instruction.op)) args[0] = this.dereferenced(args[0], instruction.block);
    const step = new Step(this.unit, this.instance, instruction, args, result);
    if (instruction.op === "getIndex" || instruction.op === "intrinsic")
      step.point = this.variables.mark({ name: `point_${name}`, rep: "i32", definition: instruction });
    const room = this.unit.stackCells?.roomFor(this.instance, instruction);
    if (room === "place") step.room = { code: this.input("place").code, isCertain: false };
    else if (room)
      step.room = { code: this.variables.mark({ name: `room_${name}`, rep: "ref", room }), isCertain: true };
    let code = emitInstruction(step, this);
    const signless = without(result.flow, NEGATIVE_ZERO);
    const isCalculation = instruction.op === "arithmetic" || instruction.op === "negate";
    if (isCalculation && result.rep === "f64" && isWhole(repOf(signless)) && !step.isSettled) {
      const twin = this.declare({ name: `whole_${name}`, definition: instruction }, signless);
      code = lines(code, emitInstruction(new Step(this.unit, this.instance, instruction, args, twin), this));
      step.result = { ...step.result, signless: twin };
    }
    this.values[instruction.index] = step.result;
    this.pieces.set(instruction, { code, hasEffect: step.hasEffect, ifUsed: step.ifUsed });
  }
}

function isTerminator(instruction: Instruction): boolean {
  return instruction.block.instructions.at(-1) === instruction;
}
