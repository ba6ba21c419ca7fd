import type { Block, Body, Instruction, IrFunction, Local } from "../../ir/ir.ts";
import { EMPTY, type Flow } from "./flow.ts";
import { type HeapObject, Pool } from "./heap.ts";
import { profileOf } from "./profile.ts";

const UNREACHED = 0;
const FRESH = 1;
const STALE = 2;

/** One analysed copy of a function, with the flows of its values. Each becomes a C function. */
export class Instance {
  readonly id: number;
  /** The number of its first instruction, among those of all instances. */
  readonly firstNumber: number;
  readonly function: IrFunction;
  readonly body: Body;
  readonly closure: HeapObject | undefined;
  /** The instance that made its closure, or else the one for whose call it was made. */
  readonly parent: Instance | undefined;
  readonly usesThis: boolean;

  readonly parameters: Pool[];
  readonly receiver = new Pool();
  readonly result = new Pool();
  readonly locals = new Map<Local, Pool>();
  /** The objects that it allocates, by instruction index. */
  readonly allocations = new Map<number, HeapObject>();
  /** The instances that it may call, by instruction index. */
  readonly callees = new Map<number, Set<Instance>>();
  /** The instances that do the work of some of its instructions, by instruction index. */
  readonly delegates = new Map<number, Instance>();
  /** Whether it, or an instance that descends from it, has an abstract object of its own. */
  hasObjects = false;

  /** The first arguments for which an instruction takes the general case, by instruction index. */
  readonly detours = new Map<number, Flow>();

  /** Those that take it only if the run finds them described, or the stored value an object. They are handled in place too. */
  readonly guarded = new Map<number, { ifDescribed: Flow; ifGivenObject: Flow }>();

  readonly flows: Flow[];
  readonly rangeGrowths: Uint8Array;
  readonly isReached: Uint8Array;
  /** For each block, a bit per successor that control can pass to. */
  readonly takenEdges: Uint8Array;
  isQueued = false;
  private readonly states: Uint8Array;
  private staleCount = 0;
  /** The instruction last taken in this round, how many stale ones follow it, and the first of the others. */
  private cursor = -1;
  private staleAhead = 0;
  private lowestStale = Infinity;
  private live: Instruction[] | undefined;

  constructor(
    id: number,
    firstNumber: number,
    irFunction: IrFunction,
    closure: HeapObject | undefined,
    parent: Instance | undefined,
  ) {
    this.id = id;
    this.firstNumber = firstNumber;
    this.function = irFunction;
    this.body = irFunction.body();
    this.closure = closure;
    this.parent = parent;
    const { instructions, blocks } = this.body;
    this.usesThis = profileOf(irFunction).usesThis;
    this.parameters = Array.from({ length: irFunction.parameterCount }, () => new Pool());
    this.flows = instructions.map(() => EMPTY);
    this.rangeGrowths = new Uint8Array(instructions.length);
    this.states = new Uint8Array(instructions.length);
    this.isReached = new Uint8Array(blocks.length);
    this.takenEdges = new Uint8Array(blocks.length);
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

  liveInstructions(): readonly Instruction[] {
    this.live ??= this.body.instructions.filter(({ index }) => this.states[index] !== UNREACHED);
    return this.live;
  }

  allCallees(): Instance[] {
    return [...this.callees.values()].flatMap((callees) => [...callees]);
  }

  /** Control enters a block by one more edge. */
  reach({ index, instructions }: Block): void {
    if (!this.isReached[index]) this.activate(instructions[0].index);
    this.isReached[index] = 1;
    for (let at = 0; instructions[at].op === "phi"; at++) this.markStale(instructions[at].index);
  }

  /** An instruction has completed for the first time. */
  pass({ index, block }: Instruction): void {
    if (this.body.instructions[index + 1]?.block === block) this.activate(index + 1);
  }

  markStale(index: number): void {
    if (this.states[index] !== FRESH) return;
    this.states[index] = STALE;
    this.staleCount++;
    if (index > this.cursor && this.cursor >= 0) this.staleAhead++;
    else this.lowestStale = Math.min(this.lowestStale, index);
  }

  /** The next stale instruction after the last one taken, going round, which is then stale no more. Or else -1. */
  takeStale(): number {
    if (this.staleAhead === 0) {
      this.cursor = this.staleCount === 0 ? -1 : this.lowestStale - 1;
      this.staleAhead = this.staleCount;
      this.lowestStale = Infinity;
      if (this.staleCount === 0) return -1;
    }
    this.cursor = this.states.indexOf(STALE, this.cursor + 1);
    this.states[this.cursor] = FRESH;
    this.staleCount--;
    this.staleAhead--;
    return this.cursor;
  }

  private activate(index: number): void {
    this.live = undefined;
    this.states[index] = FRESH;
    this.markStale(index);
  }
}
