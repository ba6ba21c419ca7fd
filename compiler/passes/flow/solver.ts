// Propagates flows to a fixed point. What each instruction does to them is the evaluator's business.
//
// Method. An instruction is evaluated once control can reach it, which is when all before it in a reached block have
// yielded something, and again whenever an argument or a pool that it read has grown. Reading a pool subscribes the
// reader to one wake-up. A reader that has yielded nothing yet holds up new code, so it runs at once. Any other waits
// until there is no new code left, and then takes in all that has arrived: that is what keeps a pool with many writers
// and many readers from costing their product.
//
// Invariants. Flows only grow, and each can grow only a bounded number of times, since ranges are widened and
// long lists of objects give way to
// their families. An evaluation must read again every pool that its result depends on. The order of evaluation can change how precise the
// result is, but never whether it covers every run of the program.
import type { Block, Instruction, IrFunction } from "../../ir/ir.ts";
import { EMPTY, type Flow, isEmpty, isWide, join, RANGE } from "./flow.ts";
import type { HeapObject, Pool } from "./heap.ts";
import { Instance } from "./instance.ts";
import type { Limits } from "./limits.ts";
import { widen } from "./ranges.ts";

type Evaluate = (instance: Instance, instruction: Instruction) => Flow;

/** How often a range may grow exactly before it is widened. */
const EXACT_GROWTHS = 2;
/** A pool gets longer, so that it does not widen again what a loop is still settling. */
const EXACT_POOL_GROWTHS = 8;
/** The instructions of all instances are numbered in one sequence. An instance takes whole pages of numbers. */
const PAGE_BITS = 4;
/** The numbers from here on are those of watchers. */
const FIRST_WATCHER = 2 ** 29;
const MIN_READERS_TO_TIDY = 16;

function rangeGrew(before: Flow, after: Flow): boolean {
  return (before.kinds & RANGE) !== 0 && (after.low < before.low || after.high > before.high);
}

export abstract class Solver {
  readonly limits: Limits;
  /** Every instance that was ever made. */
  readonly made: Instance[] = [];
  /** The evaluations, reads and writes so far: a measure of the work that does not depend on the machine. */
  steps = 0;
  private queue: Instance[] = [];
  private running: Instance | undefined;
  private readonly waiting = new Set<number>();
  private readonly watchers: (() => void)[] = [];
  private readonly pages: Instance[] = [];
  /** The number of the instruction being evaluated. Once solved there is none, and reading has no effect. */
  private reader = -1;

  constructor(limits: Limits) {
    this.limits = limits;
  }

  get isSolving(): boolean {
    return this.reader >= 0;
  }

  instantiate(irFunction: IrFunction, closure: HeapObject | undefined, parent: Instance | undefined): Instance {
    const instance = new Instance(this.made.length, this.pages.length << PAGE_BITS, irFunction, closure, parent);
    for (let count = 0; count < instance.flows.length; count += 1 << PAGE_BITS) this.pages.push(instance);
    this.made.push(instance);
    instance.reach(instance.body.blocks[0]);
    this.enqueue(instance);
    return instance;
  }

  read(pool: Pool): Flow {
    if (this.reader < 0) return pool.flow;
    this.steps++;
    pool.readers ??= [];
    const count = pool.readers.length;
    if (count > 0 && pool.readers[count - 1] === this.reader) return pool.flow;
    // A reader that something else woke subscribes twice. Tidying at each power of two keeps that within bounds.
    if (count >= MIN_READERS_TO_TIDY && (count & (count - 1)) === 0) {
      const distinct = new Set(pool.readers);
      if (distinct.size <= count / 2) pool.readers = [...distinct];
    }
    pool.readers.push(this.reader);
    return pool.flow;
  }

  write(pool: Pool, flow: Flow): void {
    this.steps++;
    const before = pool.flow;
    const grown = this.grown(before, flow);
    if (grown === before) return;
    // Founding a family writes to pools, perhaps to this one.
    const joined = pool.flow === before ? grown : this.grown(pool.flow, grown);
    const mustWiden = rangeGrew(pool.flow, joined) && ++pool.rangeGrowths > EXACT_POOL_GROWTHS;
    pool.flow = mustWiden ? widen(pool.flow, joined) : joined;
    this.wake(pool);
  }

  /** Hands the contents and the readers of a pool to one that takes its place. */
  merge(retired: Pool, successor: Pool): void {
    this.write(successor, retired.flow);
    this.wake(retired);
  }

  wake(pool: Pool): void {
    const { readers } = pool;
    if (!readers?.length) return;
    pool.readers = [];
    for (const reader of readers) {
      if (reader < FIRST_WATCHER && this.isUrgent(reader)) this.resume(reader);
      else this.waiting.add(reader);
    }
  }

  /** Runs `update` now, and again whenever a pool that it read has grown. */
  watch(update: () => void): void {
    this.runWatcher(FIRST_WATCHER + this.watchers.push(update) - 1);
  }

  /** Lets control pass from a block to one of its successors. */
  take(instance: Instance, from: Block, side: number): void {
    if (instance.takenEdges[from.index] & (1 << side)) return;
    instance.takenEdges[from.index] |= 1 << side;
    instance.reach(from.successors[side]);
  }

  /** Adds to an instruction's flow from outside. The next `solve` passes it on. */
  addFlow(instance: Instance, instruction: Instruction, flow: Flow): void {
    this.update(instance, instruction, flow);
    this.enqueue(instance);
  }

  /** Has an instruction evaluated again by the next `solve`. */
  reconsider(instance: Instance, { index }: Instruction): void {
    this.resume(instance.firstNumber + index);
  }

  solve(evaluate: Evaluate): void {
    for (let direction = 1; this.queue.length > 0; ) {
      for (const instance of this.queue.splice(0)) {
        this.settle(instance, evaluate);
        instance.isQueued = false;
        if (this.isOverBudget()) return;
      }
      if (this.queue.length > 0) continue;
      this.resumeWaiting();
      // Arguments mostly pass to newer instances and results to older ones. Each gets a round that goes its way.
      direction = -direction;
      this.queue.sort((a, b) => (a.id - b.id) * direction);
    }
    this.reader = -1;
  }

  /** Gives `before` itself if it stands for `more` too, once any new objects have enrolled. */
  private grown(before: Flow, more: Flow): Flow {
    if (isWide(before)) return join(before, this.widen(more));
    const joined = join(before, more);
    if (joined === before) return before;
    const isLong = joined.objects.length > this.limits.listedObjects;
    return isLong || more.objects.some(({ isRepresentative }) => isRepresentative) ? this.widen(joined) : joined;
  }

  protected abstract widen(flow: Flow): Flow;

  /** Once this holds, solving stops, and what it has found must not be used. */
  abstract isOverBudget(): boolean;

  private isUrgent(reader: number): boolean {
    const instance = this.pages[reader >> PAGE_BITS];
    if (instance.isQueued && instance !== this.running) return true;
    // A delegate goes through many objects each time, so it always waits.
    return instance.flows[reader - instance.firstNumber] === EMPTY && instance.function.delegatesOn === undefined;
  }

  /** Those that the watchers wake are resumed too. */
  private resumeWaiting(): void {
    for (const reader of this.waiting) {
      this.waiting.delete(reader);
      if (reader < FIRST_WATCHER) this.resume(reader);
      else this.runWatcher(reader);
    }
  }

  private runWatcher(watcher: number): void {
    const { reader } = this;
    this.reader = watcher;
    this.watchers[watcher - FIRST_WATCHER]();
    this.reader = reader;
  }

  private resume(reader: number): void {
    const instance = this.pages[reader >> PAGE_BITS];
    instance.markStale(reader - instance.firstNumber);
    this.enqueue(instance);
  }

  private enqueue(instance: Instance): void {
    if (instance.isQueued) return;
    instance.isQueued = true;
    this.queue.push(instance);
  }

  /** Goes round the stale instructions in their order, until there are none. */
  private settle(instance: Instance, evaluate: Evaluate): void {
    this.running = instance;
    for (let index = instance.takeStale(); index >= 0; index = instance.takeStale()) {
      const instruction = instance.body.instructions[index];
      this.steps++;
      this.reader = instance.firstNumber + index;
      this.update(instance, instruction, evaluate(instance, instruction));
    }
  }

  private update(instance: Instance, instruction: Instruction, flow: Flow): void {
    const { index, op } = instruction;
    const before = instance.flows[index];
    const joined = isEmpty(flow) ? before : this.grown(before, flow);
    if (joined === before) return;
    const grew = op === "phi" && rangeGrew(before, joined);
    if (grew && instance.rangeGrowths[index] <= EXACT_GROWTHS) instance.rangeGrowths[index]++;
    instance.flows[index] = grew && instance.rangeGrowths[index] > EXACT_GROWTHS ? widen(before, joined) : joined;
    if (before === EMPTY) instance.pass(instruction);
    for (const user of instance.body.users[index]) instance.markStale(user);
  }
}
