// Chooses how values are held in C. A representation follows from a flow, never from a TypeScript type.
//
// Method. A value gets the narrowest machine type that holds its whole flow. Fields and elements that one instruction
// reaches in several objects are first united, by union-find, and take the type of their joined flows.
//
// Invariant. Uniting only widens, so storage holds all that the analysis says may be stored there.
import { traitsOfIntrinsic } from "../ir/intrinsics.ts";
import type { Instruction } from "../ir/ir.ts";
import {
  BOOLEAN,
  BOXED,
  EMPTY,
  type Flow,
  HOLE,
  INT32,
  isEmpty,
  isOnly,
  join,
  may,
  NAN,
  NULLISH,
  NUMBER,
  RANGE,
  without,
} from "./flow/flow.ts";
import type { HeapObject, Pool } from "./flow/heap.ts";
import type { Instance } from "./flow/instance.ts";
import type { World } from "./flow/world.ts";

/** "i64" holds whole numbers up to 2^53, and NaN as a sentinel. "value" is tagged. */
export type Rep = "bool" | "i32" | "i64" | "f64" | "ref" | "value";

export function fitsInt32(flow: Flow): boolean {
  return flow.low >= INT32.low && flow.high <= INT32.high;
}

export function repOf(flow: Flow): Rep {
  if (isOnly(flow, BOOLEAN)) return "bool";
  if (!may(flow, NUMBER | BOXED)) return "ref";
  if (!isOnly(flow, NUMBER)) return "value";
  if (isOnly(flow, RANGE) && fitsInt32(flow)) return "i32";
  return isOnly(flow, RANGE | NAN) && flow.low >= Number.MIN_SAFE_INTEGER && flow.high <= Number.MAX_SAFE_INTEGER
    ? "i64"
    : "f64";
}

/** The representation of a place in the heap. One that can be absent gives up a bit pattern to say so. */
export function storageOf(flow: Flow, mayBeAbsent: boolean): Rep {
  const rep = repOf(without(flow, HOLE));
  return rep === "i32" && mayBeAbsent && flow.low === INT32.low ? "i64" : rep;
}

function familyOf(flow: Flow): string | undefined {
  const values = without(flow, HOLE);
  return isEmpty(values) ? undefined : isOnly(values, NUMBER) ? "number" : repOf(values);
}

/** Pools that one instruction reaches share their storage where that is cheap, so the instruction need not branch. */
export class SharedStorage {
  private readonly parents = new Map<Pool, Pool>();
  private readonly flows = new Map<Pool, Flow>();

  constructor(world: World) {
    for (const instance of world.instances) {
      for (const instruction of instance.liveInstructions()) {
        const pools = instance.delegates.has(instruction.index) ? [] : poolsMetAt(instance, instruction);
        if (pools.length > 1) this.unite(pools, isOneShape(instance, instruction));
      }
    }
  }

  flowOf(pool: Pool): Flow {
    const root = this.rootOf(pool);
    return this.flows.get(root) ?? root.flow;
  }

  private rootOf(pool: Pool): Pool {
    let root = pool;
    for (let parent = this.parents.get(root); parent; parent = this.parents.get(root)) root = parent;
    if (root !== pool) this.parents.set(pool, root);
    return root;
  }

  private unite(pools: Pool[], mayTag: boolean): void {
    const roots = [...new Set(pools.map((pool) => this.rootOf(pool)))];
    if (roots.length < 2) return;
    const flows = roots.map((root) => this.flowOf(root));
    const families = new Set(flows.map(familyOf).filter((family) => family));
    if (families.size > 1 && !(mayTag && families.has("value"))) return;
    for (const root of roots.slice(1)) this.parents.set(root, roots[0]);
    this.flows.set(roots[0], flows.reduce(join, EMPTY));
  }
}

/** Instances of one class are kept apart to keep their fields untagged, but a tag costs a whole number next to nothing. */
function holdWholeNumbers(objects: readonly HeapObject[], access: Instruction): boolean {
  return objects.every(({ kind, fields, class: irClass }) => {
    const field = "name" in access ? fields.get(access.name) : undefined;
    return kind === "instance" && irClass === objects[0].class && field && isOnly(field.flow, RANGE | NAN | NULLISH);
  });
}

/** Whether an access reaches only objects with the same keys, which one tagged field would otherwise keep apart. */
function isOneShape(instance: Instance, instruction: Instruction): boolean {
  const { op, args } = instruction;
  const objects = op === "getField" || op === "setField" ? instance.flowOf(args[0]).objects : [];
  const keysOf = ({ fields }: HeapObject): string =>
    `${[...fields.values()].filter(({ isInitial }) => isInitial).map(({ name }) => name)}`;
  const areLiterals = objects.every(({ kind }) => kind === "literal");
  return (
    objects.length > 1 &&
    (areLiterals || holdWholeNumbers(objects, instruction)) &&
    objects.every((object) => keysOf(object) === keysOf(objects[0]))
  );
}

function poolsMetAt(instance: Instance, instruction: Instruction): Pool[] {
  const { op, args } = instruction;
  const { objects } = args.length > 0 ? instance.flowOf(args[0]) : EMPTY;
  if (objects.length < 2) return [];
  if (op === "getField" || op === "setField")
    return objects.flatMap(({ fields }) => fields.get(instruction.name) ?? []).filter(({ flow }) => flow !== EMPTY);
  const reachesElements =
    op === "getIndex" ||
    op === "setIndex" ||
    (op === "intrinsic" && traitsOfIntrinsic(instruction.name).reachesElements);
  return reachesElements ? objects.flatMap(({ elements }) => elements ?? []) : [];
}
