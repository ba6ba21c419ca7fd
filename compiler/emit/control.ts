// Joins the blocks of an instance with gotos, and adds what happens on the edges: phis, handlers and suspension.
//
// A phi becomes an assignment on each edge into its block. One jump buffer serves all of a function's handlers, and is
// pushed and popped on the edges that enter and leave guarded code. A coroutine is written twice: once from its start
// to the point where its frame is made, and once as a routine that resumes it, in which every variable that is live
// across a pause is replaced by a slot of the frame. Blocks with no code are jumped over.

import { guardedBlocks, liveOnEntry } from "../ir/graph.ts";
import type { Block, Instruction } from "../ir/ir.ts";
import {
  assign,
  byWord,
  call,
  declare,
  goto,
  ifElse,
  label,
  leave,
  NOTHING,
  named,
  not,
  run,
  scope,
  sequence,
  switchOn,
} from "../low/build.ts";
import type { Code, Expression, Statement, Variable } from "../low/nodes.ts";
import { findAll, isSame, locate, rewrite } from "../low/trees.ts";
import { memoize } from "../memoize.ts";
import { EMPTY } from "../passes/flow/flow.ts";
import type { HeapObject } from "../passes/flow/heap.ts";
import { addSlot } from "../passes/layout.ts";
import type { Rep } from "../passes/representations.ts";
import { onlyChooses } from "./choices.ts";
import { Handlers } from "./handlers.ts";
import { slotCode } from "./objects.ts";
import type { Translation } from "./translation.ts";

const labelOf = (block: Block): string => `b${block.index}`;

const HANDLER = named("handler", "handler");
/** Says which handler the jump buffer stands for. */
const ACTIVE = named("active", "i32");

export const declareHandler = (): Code => sequence(declare(HANDLER), declare(ACTIVE, undefined, "volatile"));

export class Control {
  readonly handlers: Handlers;
  readonly blocks: Set<Block>;
  readonly needed: Set<Instruction>;
  /** The blocks at which a coroutine goes on, its start first. */
  readonly resumptions: Block[];
  private readonly translation: Translation;
  private readonly liveness = new Map<Variable, Set<Block>>();
  private readonly locals = new Set<Variable>();
  private readonly frameSlots = new Map<Variable | "state", Expression>();
  private readVariables: Set<Variable> | undefined;
  private readonly isIdleCache = new Map<Block, boolean>();

  constructor(translation: Translation) {
    this.translation = translation;
    this.handlers = new Handlers(translation);
    this.blocks = new Set([translation.instance.body.blocks[0]]);
    for (const block of this.blocks) for (const next of this.handlers.successorsOf(block)) this.blocks.add(next);
    this.needed = translation.neededIn(this.blocks);
    const pauses = [...this.needed].filter(({ op }) => op === "spawn" || op === "suspend");
    this.resumptions = pauses.map(({ block }) => block.successors[block.successors.length - 1]);
    if (pauses.length > 0 || this.handlers.all.length > 0) this.findLiveness();
    // The frame's size must be known before the code that allocates it is written.
    if (pauses.length > 0) this.layOutFrame(pauses);
  }

  /** What is made just before a pause and used just after it, as an awaited promise is, shares one slot. */
  private layOutFrame(pauses: Instruction[]): void {
    this.inFrame("state");
    const brief = pauses.flatMap(({ op, block }) => {
      const last = block.instructions.at(-2);
      if (op !== "suspend" || last?.op !== "call") return [];
      const variable = this.translation.valueOf(last)?.code as Variable | undefined;
      const isBrief = variable?.type === "ref" && this.liveness.get(variable)?.size === 1;
      return isBrief && this.translation.roleOf(variable).definition === last ? [variable] : [];
    });
    for (const variable of brief) this.frameSlots.set(variable, this.inFrame(brief[0]));
    for (const block of this.resumptions) for (const variable of this.liveAt(block)) this.inFrame(variable);
  }

  /** C leaves a variable indeterminate after `longjmp` if it was assigned since `setjmp`, unless it is volatile. */
  isVolatile(variable: Variable): boolean {
    const { definition, isLocal } = this.translation.roleOf(variable);
    if (isLocal) return this.handlers.all.length > 0;
    if (!definition || !this.handlers.of(definition.block)) return false;
    return this.handlers.all.some((handler) => this.liveness.get(variable)?.has(handler));
  }

  /** The statements that run when the function is called. */
  start(): Code {
    return this.join([this.translation.instance.body.blocks[0]], NOTHING);
  }

  /** What must outlast a pause is never in a C variable here, but always in the frame. */
  resume(): Code {
    const arms = this.resumptions.map((block, state) => ({
      labels: state === 0 ? [] : [state],
      code: sequence(this.transition(undefined, block), this.jumpTo(block)),
    }));
    const loads = this.shown().flatMap((variable) => assign(variable, this.inFrame(variable)));
    return rewrite(this.join(this.resumptions, sequence(loads, switchOn(this.inFrame("state"), arms))), (node) =>
      node.kind === "variable" && this.frameSlots.has(node) && !this.translation.roleOf(node).isShown
        ? this.inFrame(node)
        : undefined,
    );
  }

  /** A debugger needs these as C variables, so they are only in the frame during a pause. */
  private shown(): Variable[] {
    return [...this.locals].filter((variable) => this.translation.roleOf(variable).isShown);
  }

  /** The slots of the frame that hold a variable which `accepts`. */
  slotsOf(accepts: (variable: Variable) => boolean): Expression[] {
    return [...this.frameSlots].flatMap(([variable, slot]) => (variable !== "state" && accepts(variable) ? slot : []));
  }

  private findLiveness(): void {
    const readers = new Map<Variable, Set<Block>>();
    const [entry] = this.blocks;
    const writerOf = (variable: Variable): Block => this.translation.roleOf(variable).definition?.block ?? entry;
    for (const instruction of this.needed) {
      for (const { variable, block } of this.translation.usesOf(instruction, this.blocks)) {
        if (this.translation.roleOf(variable).isLocal) this.locals.add(variable);
        else if (block !== writerOf(variable)) memoize(readers, variable, () => new Set<Block>()).add(block);
      }
    }
    // A variable is only sure to be assigned on the paths that can run.
    const { instance } = this.translation;
    const guarded = guardedBlocks(instance.body.blocks.filter(({ index }) => instance.isReached[index]));
    const isTaken = (from: Block, to: Block): boolean => instance.takes(from, to);
    for (const [variable, blocks] of readers)
      this.liveness.set(variable, liveOnEntry(blocks, new Set([writerOf(variable)]), guarded, isTaken));
  }

  private liveAt(block: Block): Variable[] {
    return [...this.locals, ...[...this.liveness].flatMap(([variable, live]) => (live.has(block) ? [variable] : []))];
  }

  private inFrame(variable: Variable | "state"): Expression {
    const layout = this.translation.emitter.layouts.of(this.translation.continuation as HeapObject);
    const rep = variable === "state" ? "i32" : (variable.type as Rep);
    return memoize(this.frameSlots, variable, () => slotCode(this.translation.frame().code, addSlot(layout, "", rep)));
  }

  private transition(from: Block | undefined, to: Block | undefined): Code {
    const [before, after] = [from && this.handlers.of(from), to && this.handlers.of(to)];
    if (before === after) return NOTHING;
    if (!after) return run("TS_POP_HANDLER", HANDLER);
    return sequence(
      assign(ACTIVE, after.index),
      !before && sequence(run("TS_PUSH_HANDLER", HANDLER), ifElse(call("TS_SETJMP", HANDLER), goto("caught"))),
    );
  }

  /** The phis of a block are all assigned at once, so one that reads another's variable needs copies. */
  private moves(from: Block, to: Block): Code {
    const phis = to.instructions.filter((instruction) => instruction.op === "phi" && this.needed.has(instruction));
    const moves = phis
      .map((phi) => ({ target: this.translation.valueOf(phi).code, source: this.translation.incoming(phi, from) }))
      .filter(({ target, source }) => !isSame(target, source));
    const isHazard = moves.some(({ source }, position) =>
      findAll([source], "variable").some((read) => moves.slice(0, position).some(({ target }) => target === read)),
    );
    if (!isHazard) return moves.flatMap(({ target, source }) => assign(target, source));
    const copies = moves.map(({ target }, position) => named(`next${position}`, target.type));
    return scope(
      moves.flatMap(({ source }, position) => declare(copies[position], source)),
      moves.flatMap(({ target }, position) => assign(target, copies[position])),
    );
  }

  private isRead(instruction: Instruction): boolean {
    const { translation, blocks } = this;
    this.readVariables ??= new Set(
      [...this.needed].flatMap((user) =>
        translation
          .usesOf(user, blocks)
          .flatMap(({ variable }) => (translation.roleOf(variable).definition === user ? [] : [variable])),
      ),
    );
    return this.readVariables.has(translation.valueOf(instruction).code as Variable);
  }

  private statementsOf(block: Block): Code {
    return block.instructions.slice(0, -1).flatMap((instruction) => {
      const piece = this.needed.has(instruction) ? this.translation.pieces.get(instruction) : undefined;
      if (!piece) return NOTHING;
      return piece.ifUsed?.length && this.isRead(instruction) ? sequence(piece.code, piece.ifUsed) : piece.code;
    });
  }

  /** The block that an idle one leads to: one with no code, from which control passes straight on. */
  private onlySuccessor(block: Block): Block | undefined {
    const { op } = block.instructions[block.instructions.length - 1];
    const successors = this.handlers.successorsOf(block);
    if (op === "suspend" || op === "spawn" || successors.length !== 1 || successors[0].index <= block.index)
      return undefined;
    const isIdle = memoize(
      this.isIdleCache,
      block,
      () => this.statementsOf(block).length === 0 && this.edge(block, successors[0]).length === 0,
    );
    return isIdle ? successors[0] : undefined;
  }

  private destination(block: Block): Block {
    const next = this.onlySuccessor(block);
    return next ? this.destination(next) : block;
  }

  private jumpTo(block: Block): Code {
    return goto(labelOf(this.destination(block)));
  }

  private edge(from: Block, to: Block): Code {
    return sequence(this.moves(from, to), this.transition(from, to));
  }

  private ending(block: Block, following: Block | undefined): Code {
    const { emitter, pieces, instance, continuation } = this.translation;
    const last = block.instructions[block.instructions.length - 1];
    const passTo = (to: Block): Code =>
      sequence(this.edge(block, to), this.destination(to) !== following && this.jumpTo(to));
    if (!pieces.has(last) || instance.flowOf(last) === EMPTY) return run("ts_unreachable");
    const operand = pieces.get(last)?.operand as Expression;
    const [first, second] = this.handlers.successorsOf(block);
    switch (last.op) {
      case "return":
      case "finish":
        return sequence(this.transition(block, undefined), leave(operand));
      case "throw":
        return run("ts_throw", operand, last.rethrows ? 0 : emitter.site(last.site));
      case "suspend":
        return sequence(
          assign(this.inFrame("state"), this.resumptions.indexOf(first)),
          this.shown().flatMap((variable) => assign(this.inFrame(variable), variable)),
          this.transition(block, undefined),
          leave(),
        );
      case "spawn": {
        if (!continuation) return passTo(first);
        const { type, size } = emitter.layouts.of(continuation);
        const saves = this.liveAt(second).flatMap((variable) => assign(this.inFrame(variable), variable));
        return sequence(
          assign(this.translation.frame().code, call("TS_NEW", type, byWord(size))),
          saves,
          passTo(first),
        );
      }
      case "branch": {
        if (!second) return first ? passTo(first) : run("ts_unreachable");
        const [condition, away, onward] =
          passTo(first).length === 0 ? [not(operand), second, first] : [operand, first, second];
        const isChoice = emitter.hot.has(instance) && onlyChooses(this.translation, this.needed, block);
        const test = isChoice ? call("TS_UNPREDICTABLE", condition) : condition;
        return sequence(ifElse(test, sequence(this.edge(block, away), this.jumpTo(away))), passTo(onward));
      }
      default:
        return passTo(first);
    }
  }

  private catching(handlers: Block[]): Code {
    const arms = handlers.map((handler, position) => {
      const outer = this.handlers.of(handler);
      const rearm = outer && sequence(assign(ACTIVE, outer.index), run("TS_PUSH_HANDLER", HANDLER));
      return { labels: position === 0 ? [] : [handler.index], code: sequence(rearm, this.jumpTo(handler)) };
    });
    return sequence(label("caught"), switchOn(ACTIVE, arms));
  }

  /** What belongs to no instruction has the position of the function. */
  private join(entries: Block[], opening: Code): Code {
    const reached = new Set(entries);
    for (const block of reached) {
      const { op } = block.instructions[block.instructions.length - 1];
      const successors = this.handlers.successorsOf(block);
      for (const next of op === "spawn" ? successors.slice(0, 1) : successors) reached.add(next);
    }
    const order = [...reached].filter((block) => !this.onlySuccessor(block)).sort((a, b) => a.index - b.index);
    const blocks = order.flatMap((block, position) => {
      const { site } = block.instructions[block.instructions.length - 1];
      const ending = this.ending(block, order[position + 1]);
      return locate(sequence(label(labelOf(block)), this.statementsOf(block), ending), site);
    });
    const handlers = this.handlers.all.filter((handler) => reached.has(handler));
    const code = sequence(opening, blocks, handlers.length > 0 && this.catching(handlers));
    const targets = new Set(findAll(code, "goto").map(({ subject }) => subject));
    const isUsed = ({ kind, subject }: Statement): boolean => kind !== "label" || targets.has(subject);
    return locate(code.filter(isUsed), this.translation.instance.function.site);
  }
}
