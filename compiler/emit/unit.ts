// What the emission of every function shares.
import { dirname, relative } from "node:path";
import type { Global, Native, Site, Source } from "../ir/ir.ts";
import { memoize } from "../memoize.ts";
import { EarlyReads } from "../passes/early-reads.ts";
import { type ViewType, viewTypeOf } from "../passes/flow/elements.ts";
import type { HeapObject } from "../passes/flow/heap.ts";
import type { Instance } from "../passes/flow/instance.ts";
import type { World } from "../passes/flow/world.ts";
import { Layouts } from "../passes/layout.ts";
import { StackCells } from "../passes/stack-cells.ts";
import { Marks } from "./symbols.ts";

/** Above this many instructions, most of a program is cold, and a smaller file starts sooner. */
const LARGE_PROGRAM = 70_000;

/** A C function: an instance, or the part of a coroutine that resumes it. */
export interface Routine {
  instance: Instance;
  name: string;
  /** The return type and the parameter list, which go either side of the name. */
  result: string;
  parameters: string;
  declarations: string[];
  statements: string;
}

/** A position among the parameters, or a value that is passed before them. The place is room for a new result. */
export type Input = number | "closure" | "this" | "place";

export interface Signature {
  inputs: Input[];
  /** Whether a call can be dropped when its result is unused. */
  isPure: boolean;
  /** As `isSharedUnit` of a value. */
  returnsSharedUnit?: boolean;
}

/** A global variable, or the flag that says it has been set. */
export interface Datum {
  global: Global;
  isFlag: boolean;
}

export class Unit {
  readonly world: World;
  readonly layouts: Layouts;
  readonly earlyReads: EarlyReads;
  /** The types of element that may share their bytes with another type. */
  readonly sharedViewTypes: Set<ViewType>;
  /** Whether it is compiled for size. */
  readonly isLarge: boolean;
  readonly stackCells: StackCells | undefined;
  readonly signatures = new Map<Instance, Signature>();
  readonly routines = new Marks<Routine>("\x01");
  readonly literals = new Marks<string>("\x02");
  /** The same strings, in a form that can initialise static data. */
  readonly literalAddresses = new Marks<string>("\x07");
  readonly data = new Marks<Datum>("\x03");
  readonly statics = new Marks<HeapObject>("\x04");
  readonly natives = new Marks<Native>("\x05");
  /** Sites number the lines of all files in one sequence, which keeps them small enough for one instruction. */
  readonly firstSites = new Map<Source, number>();
  private nextSite = 0;
  private readonly parts = new Map<Instance, Routine[]>();
  private readonly datums = new Map<Global, Datum[]>();

  constructor(world: World) {
    this.world = world;
    this.layouts = new Layouts(world);
    this.earlyReads = new EarlyReads(world);
    this.isLarge = world.instances.reduce((sum, each) => sum + each.liveInstructions().length, 0) > LARGE_PROGRAM;
    this.stackCells = this.isLarge ? undefined : new StackCells(world, this.layouts);
    // The only object that a typed array refers to is its buffer, without which nothing else reaches its bytes.
    const hasBuffer = ({ isView, fields }: HeapObject): boolean =>
      isView && [...fields.values()].some(({ flow }) => flow.objects.length > 0);
    const buffered = new Set(world.objects.filter(hasBuffer).map(viewTypeOf));
    this.sharedViewTypes = buffered.size > 1 ? buffered : new Set();
  }

  routine(instance: Instance, resumes = false): Routine {
    const blank = (name: string): Routine => ({
      instance,
      name,
      result: "void",
      parameters: "void",
      declarations: [],
      statements: "",
    });
    const { name } = instance.function;
    return memoize(this.parts, instance, () => [blank(name), blank(`resume_${name}`)])[Number(resumes)];
  }

  datum(global: Global, isFlag = false): string {
    return this.data.mark(
      memoize(this.datums, global, () => [false, true].map((flag) => ({ global, isFlag: flag })))[Number(isFlag)],
    );
  }

  /** From the entry module's folder, so that the output does not depend on where it was built. */
  displayPath({ path }: Source): string {
    return relative(dirname(this.world.program.entry.site.source.path), path);
  }

  /** Errors in the library keep the place of the last throw in the user's code. */
  site({ source, start }: Site): string {
    if (source.isLibrary) return "0";
    const first = memoize(this.firstSites, source, () => {
      const free = this.nextSite;
      this.nextSite += source.lineCount;
      return free;
    });
    return `TS_SITE(${first}, ${source.locate(start).line})`;
  }

  asInitializer(code: string): string {
    return this.literals.replaceIn(code, (text) => this.literalAddresses.mark(text));
  }
}
