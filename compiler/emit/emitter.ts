// What the emission of every function shares.

import { dirname, relative } from "node:path";
import type { Global, Site, Source } from "../ir/ir.ts";
import { call, expression, NOTHING, number } from "../low/build.ts";
import type { CType, Datum, Expression, Routine } from "../low/nodes.ts";
import { memoize } from "../memoize.ts";
import { packageRoot } from "../package-root.ts";
import { EarlyReads } from "../passes/early-reads.ts";
import { type ViewType, viewTypeOf } from "../passes/flow/elements.ts";
import type { HeapObject } from "../passes/flow/heap.ts";
import type { Instance } from "../passes/flow/instance.ts";
import type { World } from "../passes/flow/world.ts";
import { chooseForSpeed } from "../passes/goals.ts";
import { Layouts } from "../passes/layout.ts";
import { repOf } from "../passes/representations.ts";
import { StackCells } from "../passes/stack-cells.ts";
import { ShownNames } from "../print/shown-names.ts";
import { hasResult } from "./calls.ts";

/** A position among the parameters, or a value that is passed before them. The room is for a new result. */
export type Input = number | "closure" | "this" | "room";

export interface Signature {
  inputs: Input[];
  /** Whether a call can be dropped when its result is unused. */
  isPure: boolean;
  /** As `isSharedUnit` of a value. */
  returnsSharedUnit?: boolean;
}

const SPARE_LINES = 256;

export class Emitter {
  readonly world: World;
  readonly layouts: Layouts;
  readonly earlyReads: EarlyReads;
  /** The types of element that may share their bytes with another type. */
  readonly sharedViewTypes: Set<ViewType>;
  /** What is compiled for speed. */
  readonly hot: Set<Instance | Global>;
  readonly stackCells: StackCells;
  readonly shownNames: ShownNames;
  readonly signatures = new Map<Instance, Signature>();
  /** Sites number the lines of all files in one sequence, which keeps them small enough for one instruction. */
  readonly firstSites = new Map<Source, number>();
  private nextSite = 0;
  private readonly hasPackages: boolean;
  private readonly parts = new Map<Instance, Routine[]>();
  private readonly datums = new Map<Global, Datum[]>();

  /** `speedBudget` is how many instructions to compile for speed. passes/goals.ts chooses if it is not given. */
  constructor(world: World, speedBudget?: number) {
    this.world = world;
    this.hasPackages = world.instances.some((instance) => instance.function.site.source.isPackage);
    this.layouts = new Layouts(world);
    this.earlyReads = new EarlyReads(world);
    const { debug = false, profile = false } = world.program.settings;
    this.shownNames = new ShownNames(debug || profile);
    this.hot = chooseForSpeed(world, debug ? 0 : speedBudget);
    this.stackCells = new StackCells(world, this.layouts, (instance) => this.hot.has(instance));
    // The only object that a typed array refers to is its buffer, without which nothing else reaches its bytes.
    const hasBuffer = ({ isView, fields }: HeapObject): boolean =>
      isView && [...fields.values()].some(({ flow }) => flow.objects.length > 0);
    const buffered = new Set(world.objects.filter(hasBuffer).map(viewTypeOf));
    this.sharedViewTypes = buffered.size > 1 ? buffered : new Set();
  }

  /** The C function of an instance, or the one that resumes it if it is a coroutine. */
  routine(instance: Instance, resumes = false): Routine {
    const { name, title, site } = instance.function;
    const blank = (name: string, result: CType): Routine => ({
      name,
      title,
      site,
      isHot: this.hot.has(instance),
      result,
      parameters: NOTHING,
      declarations: NOTHING,
      statements: NOTHING,
    });
    return memoize(this.parts, instance, () => [
      blank(name, hasResult(instance) ? repOf(instance.result.flow) : "void"),
      blank(`resume_${name}`, "void"),
    ])[Number(resumes)];
  }

  datum(global: Global, isFlag = false): Expression {
    const pair = memoize(this.datums, global, () => [false, true].map((flag) => ({ global, isFlag: flag })));
    return expression("global", pair[Number(isFlag)], isFlag ? "uint8" : repOf(this.world.global(global).flow));
  }

  /** From the entry module's folder or the compiler's, so that the output does not depend on where it was built. */
  displayPath({ path, isLibrary }: Source): string {
    if (isLibrary) return `tsc2c/${relative(packageRoot, path)}`;
    return relative(dirname(this.world.program.entry.site.source.path), path);
  }

  /** Errors in the library keep the position of the last throw in the user's code. */
  site({ source, start }: Site): Expression {
    if (source.isLibrary) return number(0);
    const first = memoize(this.firstSites, source, () => {
      const free = this.nextSite;
      // Room to spare keeps the packages' numbers, and so their compiled objects, when the user adds a line.
      const step = this.hasPackages && !source.isPackage ? SPARE_LINES : 1;
      this.nextSite += Math.ceil(source.lineCount / step) * step;
      return free;
    });
    return call("TS_SITE", first, source.locate(start).line);
  }
}
