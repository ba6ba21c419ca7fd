// Joins the blocks of a function with gotos, and adds what happens on the edges: phis, handlers and suspension.
import { guardedBlocks, liveOnEntry } from "../ir/graph.ts";
import type { Block, Instruction } from "../ir/ir.ts";
import { memoize } from "../memoize.ts";
import { EMPTY } from "../passes/flow/flow.ts";
import type { HeapObject } from "../passes/flow/heap.ts";
import { addSlot, type Slot } from "../passes/layout.ts";
import type { Body, Variable } from "./body.ts";
import { onlyChooses } from "./choices.ts";
import { Handlers } from "./handlers.ts";
import { slotCode } from "./objects.ts";
import { ifElse, indent, lines, not } from "./step.ts";
import { byWord, C_TYPES } from "./values.ts";

const labelOf = (block: Block): string => `b${block.index}`;

export class Control {
  readonly handlers: Handlers;
  readonly blocks: Set<Block>;
  readonly needed: Set<Instruction>;
  /** The blocks at which a coroutine goes on, its start first. */
  readonly resumptions: Block[];
  private readonly body: Body;
  private readonly liveness = new Map<Variable, Set<Block>>();
  private readonly locals = new Set<Variable>();
  private readonly frameSlots = new Map<Variable | "state", Slot>();
  private readVariables: Set<Variable> | undefined;
  private readonly isIdleCache = new Map<Block, boolean>();

  constructor(body: Body) {
    this.body = body;
    this.handlers = new Handlers(body);
    this.blocks = new Set([body.instance.body.blocks[0]]);
    for (const block of this.blocks) for (const next of this.handlers.successorsOf(block)) this.blocks.add(next);
    this.needed = body.neededIn(this.blocks);
    const pauses = [...this.needed].filter(({ op }) => op === "spawn" || op === "suspend");
    this.resumptions = pauses.map(({ block }) => block.successors[block.successors.length - 1]);
    if (pauses.length > 0 || this.handlers.all.length > 0) this.findLiveness();
    // The frame's size must be known before the code that allocates it is written.
    for (const block of this.resumptions)
      for (const variable of ["state" as const, ...this.liveAt(block)]) this.inFrame(variable);
  }

  /** C leaves a variable indeterminate after `longjmp` if it was assigned since `setjmp`, unless it is volatile. */
  isVolatile(variable: Variable): boolean {
    const { definition, isLocal } = variable;
    if (isLocal) return this.handlers.all.length > 0;
    if (!definition || !this.handlers.of(definition.block)) return false;
    return this.handlers.all.some((handler) => this.liveness.get(variable)?.has(handler));
  }

  /** The statements that run when the function is called. */
  start(): string {
    return this.print([this.body.instance.body.blocks[0]], "");
  }

  /** What must outlast a pause is never in a C variable here, but always in the frame. */
  resume(): string {
    const arms = this.resumptions.map(
      (block, state) =>
        `${state === 0 ? "default" : `case ${state}`}:\n${indent(lines(this.transition(undefined, block), this.goto(block)))}`,
    );
    const { variables } = this.body;
    const statements = this.print(this.resumptions, `switch (${this.inFrame("state")}) {\n${arms.join("\n")}\n}`);
    return variables.replaceIn(statements, (variable) =>
      this.frameSlots.has(variable) ? this.inFrame(variable) : variables.mark(variable),
    );
  }

  private findLiveness(): void {
    const readers = new Map<Variable, Set<Block>>();
    const [entry] = this.blocks;
    for (const instruction of this.needed) {
      for (const { variable, block } of this.body.usesOf(instruction, this.blocks)) {
        if (variable.isLocal) this.locals.add(variable);
        else if (block !== (variable.definition?.block ?? entry))
          memoize(readers, variable, () => new Set<Block>()).add(block);
      }
    }
    // A variable is only sure to be assigned on the paths that can run.
    const { instance } = this.body;
    const guarded = guardedBlocks(instance.body.blocks.filter(({ index }) => instance.isReached[index]));
    const isTaken = (from: Block, to: Block): boolean => instance.takes(from, to);
    for (const [variable, blocks] of readers)
      this.liveness.set(
        variable,
        liveOnEntry(blocks, new Set([variable.definition?.block ?? entry]), guarded, isTaken),
      );
  }

  private liveAt(block: Block): Variable[] {
    return [...this.locals, ...[...this.liveness].flatMap(([variable, live]) => (live.has(block) ? [variable] : []))];
  }

  private inFrame(variable: Variable | "state"): string {
    const layout = this.body.unit.layouts.of(this.body.continuation as HeapObject);
    const slot = memoize(this.frameSlots, variable, () =>
      addSlot(layout, "", variable === "state" ? "i32" : variable.rep),
    );
    return slotCode(this.body.frame().code, slot);
  }

  /** One jump buffer serves the whole function, and `active` says which handler it stands for. */
  private transition(from: Block | undefined, to: Block | undefined): string {
    const [before, after] = [from && this.handlers.of(from), to && this.handlers.of(to)];
    if (before === after) return "";
    if (!after) return "TS_POP_HANDLER(handler);";
    return lines(
      `active = ${after.index};`,
      !before && "TS_PUSH_HANDLER(handler);\nif (TS_SETJMP(handler)) goto caught;",
    );
  }

  private moves(from: Block, to: Block): string {
    const phis = to.instructions.filter((instruction) => instruction.op === "phi" && this.needed.has(instruction));
    const moves = phis
      .map((phi) => ({ target: this.body.valueOf(phi), source: this.body.incoming(phi, from) }))
      .filter(({ target, source }) => target.code !== source);
    const isHazard = moves.some(({ source }, position) =>
      moves.slice(0, position).some(({ target }) => source.includes(target.code)),
    );
    if (!isHazard) return lines(...moves.map(({ target, source }) => `${target.code} = ${source};`));
    const copies = moves.map(({ target, source }, position) => `${C_TYPES[target.rep]} next${position} = ${source};`);
    return lines(
      "{",
      indent(lines(...copies, ...moves.map(({ target }, position) => `${target.code} = next${position};`))),
      "}",
    );
  }

  private isRead(instruction: Instruction): boolean {
    const { body, blocks } = this;
    this.readVariables ??= new Set(
      [...this.needed].flatMap((user) =>
        body.usesOf(user, blocks).flatMap(({ variable }) => (variable.definition === user ? [] : [variable])),
      ),
    );
    return this.readVariables.has(body.variables.findIn(body.valueOf(instruction).code)[0]);
  }

  private statementsOf(block: Block): string[] {
    const { pieces } = this.body;
    let lastLine = 0;
    return block.instructions.slice(0, -1).flatMap((instruction) => {
      const piece = this.needed.has(instruction) ? pieces.get(instruction) : undefined;
      const code = lines(piece?.code, piece?.ifUsed && this.isRead(instruction) && piece.ifUsed);
      const { source, start } = instruction.site;
      if (!code || source.isLibrary) return code ? [code] : [];
      const { line } = source.locate(start);
      const isNewLine = line !== lastLine;
      lastLine = line;
      return isNewLine ? [`#line ${line}`, code] : [code];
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
      () => this.statementsOf(block).length === 0 && this.edge(block, successors[0]) === "",
    );
    return isIdle ? successors[0] : undefined;
  }

  private goto(block: Block): string {
    const next = this.onlySuccessor(block);
    return next ? this.goto(next) : `goto ${labelOf(block)};`;
  }

  private edge(from: Block, to: Block): string {
    return lines(this.moves(from, to), this.transition(from, to));
  }

  private ending(block: Block, following: Block | undefined): string {
    const { unit, pieces, instance, continuation } = this.body;
    const last = block.instructions[block.instructions.length - 1];
    const operand = pieces.get(last)?.code;
    const passTo = (to: Block): string =>
      lines(this.edge(block, to), (!following || this.goto(to) !== `goto ${labelOf(following)};`) && this.goto(to));
    if (operand === undefined || instance.flowOf(last) === EMPTY) return "ts_unreachable();";
    const [first, second] = this.handlers.successorsOf(block);
    switch (last.op) {
      case "return":
      case "finish":
        return lines(this.transition(block, undefined), operand === "" ? "return;" : `return ${operand};`);
      case "throw":
        return `ts_throw(${operand}, ${last.rethrows ? "0" : unit.site(last.site)});`;
      case "suspend":
        return lines(
          `${this.inFrame("state")} = ${this.resumptions.indexOf(first)};`,
          this.transition(block, undefined),
          "return;",
        );
      case "spawn": {
        if (!continuation) return passTo(first);
        const { type, size } = unit.layouts.of(continuation);
        const saves = this.liveAt(second).map(
          (variable) => `${this.inFrame(variable)} = ${this.body.variables.mark(variable)};`,
        );
        return lines(`${this.body.frame().code} = TS_NEW(${type}, ${byWord(size)});`, ...saves, passTo(first));
      }
      case "branch": {
        if (!second) return first ? passTo(first) : "ts_unreachable();";
        const [condition, away, onward] =
          passTo(first) === "" ? [not(operand), second, first] : [operand, first, second];
        const isChoice = !unit.isLarge && onlyChooses(this.body, this.needed, block);
        const test = isChoice ? `TS_UNPREDICTABLE(${condition})` : condition;
        return lines(ifElse(test, lines(this.edge(block, away), this.goto(away))), passTo(onward));
      }
      default:
        return passTo(first);
    }
  }

  private catching(handlers: Block[]): string {
    const arms = handlers.map((handler, position) => {
      const outer = this.handlers.of(handler);
      const label = position === 0 ? "default" : `case ${handler.index}`;
      return `${label}:\n${indent(lines(outer && `active = ${outer.index};\nTS_PUSH_HANDLER(handler);`, this.goto(handler)))}`;
    });
    return `caught:\n${indent(`switch (active) {\n${arms.join("\n")}\n}`)}`;
  }

  private print(entries: Block[], opening: string): string {
    const reached = new Set(entries);
    for (const block of reached) {
      const { op } = block.instructions[block.instructions.length - 1];
      const successors = this.handlers.successorsOf(block);
      for (const next of op === "spawn" ? successors.slice(0, 1) : successors) reached.add(next);
    }
    const order = [...reached].filter((block) => !this.onlySuccessor(block)).sort((a, b) => a.index - b.index);
    const texts = order.map((block, position) =>
      indent(lines(this.statementsOf(block).join("\n"), this.ending(block, order[position + 1]))),
    );
    const handlers = this.handlers.all.filter((handler) => reached.has(handler));
    const closing = handlers.length > 0 ? this.catching(handlers) : "";
    const targets = new Set(lines(opening, texts.join("\n"), closing).match(/(?<=goto )b\d+/g));
    const labelled = texts.map((text, position) =>
      lines(targets.has(labelOf(order[position])) && `${labelOf(order[position])}:`, text),
    );
    return lines(indent(opening), labelled.filter((text) => text).join("\n"), closing);
  }
}
