import type { Block, Body, Instruction, IrFunction, Local } from "../../ir/ir.ts";
import { EMPTY, type Flow } from "./flow.ts";
import { Cell, type HeapObject } from "./heap.ts";

/** One copy of a function, with the flows of its values. Each becomes a C function. */
export class Instance {
  readonly id: number;
  readonly function: IrFunction;
  readonly body: Body;
  readonly closure: HeapObject | undefined;
  /** For a specialised copy: the call in unspecialised code that led to it. */
  readonly root: { caller: Instance; key: string } | undefined;
  readonly usesThis: boolean;

  readonly parameters: Cell[];
  readonly receiver = new Cell();
  readonly result = new Cell();
  readonly locals = new Map<Local, Cell>();
  /** The objects that it allocates, by instruction index. */
  readonly allocations = new Map<number, HeapObject>();
  /** The instances that it may call, by instruction index. */
  readonly callees = new Map<number, Set<Instance>>();

  readonly flows: Flow[];
  readonly rangeGrowths: Uint8Array;
  readonly isStale: Uint8Array;
  readonly isReached: Uint8Array;
  /** For each block, a bit per successor that control can pass to. */
  readonly takenEdges: Uint8Array;
  isQueued = false;

  constructor(id: number, irFunction: IrFunction, closure: HeapObject | undefined, root: Instance["root"]) {
    this.id = id;
    this.function = irFunction;
    this.body = irFunction.body();
    this.closure = closure;
    this.root = root;
    const { instructions, blocks, users } = this.body;
    this.usesThis = instructions.some(({ op, index }) => op === "this" && users[index].length > 0);
    this.parameters = Array.from({ length: irFunction.parameterCount }, () => new Cell());
    this.flows = instructions.map(() => EMPTY);
    this.rangeGrowths = new Uint8Array(instructions.length);
    this.isStale = new Uint8Array(instructions.length).fill(1);
    this.isReached = new Uint8Array(blocks.length);
    this.takenEdges = new Uint8Array(blocks.length);
    this.isReached[0] = 1;
  }

  flowOf(instruction: Instruction): Flow {
    return this.flows[instruction.index];
  }

  takes(from: Block, to: Block): boolean {
    return (this.takenEdges[from.index] & (1 << from.successors.indexOf(to))) !== 0;
  }

  /** The instructions of a block that can run. The last may be one that never completes. */
  liveIn(block: Block): Instruction[] {
    if (!this.isReached[block.index]) return [];
    const stop = block.instructions.findIndex((instruction) => this.flows[instruction.index] === EMPTY);
    return stop < 0 ? block.instructions : block.instructions.slice(0, stop + 1);
  }

  liveInstructions(): Instruction[] {
    return this.body.blocks.flatMap((block) => this.liveIn(block));
  }

  allCallees(): Instance[] {
    return [...this.callees.values()].flatMap((callees) => [...callees]);
  }

  /** The instance of unspecialised code on whose behalf this one runs. */
  get origin(): Instance {
    return this.root?.caller ?? this;
  }
}
