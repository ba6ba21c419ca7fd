import type { Block, Constant, Instruction, IrFunction, Local, Operation, Site, Terminator } from "./ir.ts";

export function makeInstruction(operation: Operation, args: Instruction[], site: Site, block: Block): Instruction {
  return { args, site, block, index: -1, label: undefined, isSignless: false, ...operation };
}

/** Appends instructions to a function under construction. Code after a terminator lands in an unreachable block. */
export class Builder {
  site: Site;
  /** The handler that new blocks get. */
  handler: Block | undefined;
  readonly entry: Block;
  private current: Block;

  constructor(site: Site) {
    this.site = site;
    this.entry = this.block();
    this.current = this.entry;
  }

  block(): Block {
    return { index: -1, instructions: [], successors: [], predecessors: [], handler: this.handler };
  }

  enter(block: Block): void {
    this.current = block;
  }

  emit(operation: Operation, ...args: Instruction[]): Instruction {
    return this.emitAll(operation, args);
  }

  emitAll(operation: Operation, args: Instruction[]): Instruction {
    const instruction = makeInstruction(operation, args, this.site, this.current);
    this.current.instructions.push(instruction);
    return instruction;
  }

  /** Emits a copy of a function that has no branches, and yields its result. */
  expand(target: IrFunction, args: Instruction[]): Instruction {
    const copies: Instruction[] = [];
    const { instructions } = target.body();
    for (const { args: used, site, block, index, label, isSignless, ...operation } of instructions) {
      const operands = used.map((arg) => copies[arg.index]);
      if (operation.op === "return") return operands[0];
      if (operation.op === "parameter") copies[index] = args[operation.position] ?? this.constant(undefined);
      else if (operation.op !== "this") copies[index] = this.emitAll(operation as Operation, operands);
    }
    throw new Error(`${target.name} does not return`);
  }

  constant(value: Constant): Instruction {
    return this.emit({ op: "const", value });
  }

  get(local: Local): Instruction {
    return this.emit({ op: "getLocal", local });
  }

  set(local: Local, value: Instruction): void {
    this.emit({ op: "setLocal", local }, value);
    if (local.shownAs) this.set(local.shownAs, value);
  }

  /** A new local holding `value`, so that tests on it can narrow it. */
  hold(value: Instruction, name = "t"): Local {
    const local = { name };
    this.set(local, value);
    return local;
  }

  terminate(operation: Terminator, args: Instruction[], successors: Block[]): void {
    this.emitAll(operation, args);
    this.current.successors = successors;
    this.current = this.block();
  }

  jump(target: Block): void {
    this.terminate({ op: "jump" }, [], [target]);
  }

  continueIn(block: Block): void {
    this.jump(block);
    this.enter(block);
  }

  /** Each edge gets a block of its own, as a place for what the condition reveals. */
  branch(condition: Instruction, whenTrue: Block, whenFalse: Block): void {
    const edges = [this.block(), this.block()];
    this.terminate({ op: "branch" }, [condition], edges);
    this.enter(edges[0]);
    this.jump(whenTrue);
    this.enter(edges[1]);
    this.jump(whenFalse);
  }

  /** Runs `action` when the condition is truthy. */
  when(condition: Instruction, action: () => void): void {
    const [then, after] = [this.block(), this.block()];
    this.branch(condition, then, after);
    this.enter(then);
    action();
    this.continueIn(after);
  }

  /** The value of one of two computations. `decide` ends the current block by jumping to either. */
  choose(decide: (yes: Block, no: Block) => void, yes: () => Instruction, no: () => Instruction): Instruction {
    const [whenTrue, whenFalse, after] = [this.block(), this.block(), this.block()];
    const result = { name: "t" };
    decide(whenTrue, whenFalse);
    this.enter(whenTrue);
    this.set(result, yes());
    this.jump(after);
    this.enter(whenFalse);
    this.set(result, no());
    this.continueIn(after);
    return this.get(result);
  }

  select(condition: Instruction, yes: () => Instruction, no: () => Instruction): Instruction {
    return this.choose((whenTrue, whenFalse) => this.branch(condition, whenTrue, whenFalse), yes, no);
  }

  equals(left: Instruction, right: Instruction): Instruction {
    return this.emit({ op: "test", test: { kind: "compare", operator: "===" } }, left, right);
  }

  isNullish(value: Instruction): Instruction {
    return this.emit({ op: "test", test: { kind: "nullish" } }, value);
  }

  field(object: Instruction, name: string, isInternal = false): Instruction {
    return this.emit({ op: "getField", name, isInternal }, object);
  }

  /** Reads a field of one of the library's own objects. */
  internal(object: Instruction, name: string): Instruction {
    return this.field(object, name, true);
  }

  /** Calls a method of one of the library's own objects. */
  invoke(receiver: Instruction, name: string, ...args: Instruction[]): Instruction {
    const method = this.emit({ op: "getField", name, isInternal: true, forCall: true }, receiver);
    const callee = { kind: "method", name, isInternal: true } as const;
    return this.emit({ op: "call", callee, spread: false, text: name }, method, receiver, ...args);
  }
}
