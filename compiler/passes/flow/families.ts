// What a flow says once it holds too many objects to list them.
//
// Method. Objects fall into a few families, such as plain objects, arrays and promises. Each family has a
// representative: an abstract object that is never made, and that stands for all the members. When a stored flow passes
// the limit, its objects enrol in their families and it lists the representatives instead. So the flow stops growing,
// and the rest of the analysis takes no longer over it than over a short one. The members pay for that by becoming
// alike. They share the representative's hidden fields, and `dynamic.ts` gives up on their properties.
//
// Invariants. A stored flow lists only representatives or none, so no two of its objects overlap. A member is still
// listed as itself in the short flows. Whatever holds for a representative holds for each member, and its hidden fields
// are at the same offsets in all of them.
import type { Class } from "../../ir/ir.ts";
import { isHiddenName, isPrivateName, SORT } from "../../ir/names.ts";
import { memoize } from "../../memoize.ts";
import { planInstance } from "./construction.ts";
import { changed, type Flow } from "./flow.ts";
import { type Field, type HeapObject, Pool } from "./heap.ts";
import { describeFunction, hasFixedSuper, isBuiltIn, isConstructor } from "./members.ts";
import type { World } from "./world.ts";

export interface Family {
  representative: HeapObject;
  members: HeapObject[];
  /** Whether the members are built in. Their properties stay known, so dynamic code may only read them. */
  isSealed: boolean;
  /** For functions: the `sort` that they have in common. */
  sort: string | undefined;
}

function hasPrivates(irClass: Class): boolean {
  const isPrivate = irClass.construction().some((use) => use.kind !== "escape" && isPrivateName(use.name));
  return isPrivate || [...irClass.members.keys()].some(isPrivateName);
}

/** The nearest class that gives an instance something hidden. */
function brandOf(irClass: Class | undefined): Class | undefined {
  return !irClass || irClass.site.source.isLibrary || hasPrivates(irClass) ? irClass : brandOf(irClass.base);
}

function hasHiddenStatics({ kind, declaration, fields }: HeapObject): boolean {
  if (kind !== "class" || !declaration) return false;
  return [...declaration.statics.keys()].some(isHiddenName) || [...fields.keys()].some(isPrivateName);
}

export class Families {
  private readonly world: World;
  private readonly byKey = new Map<string | Class | HeapObject, Family>();
  private readonly widened = new WeakMap<readonly HeapObject[], HeapObject[]>();
  private readonly newcomers: HeapObject[] = [];
  /** Holds nothing; wakes its reader when an object enrols. */
  private readonly arrivals = new Pool();
  enrolledCount = 0;

  constructor(world: World) {
    this.world = world;
    world.watch(() => {
      for (const newcomer of this.newcomers) this.admit(newcomer);
      this.newcomers.length = 0;
      world.read(this.arrivals);
    });
  }

  get all(): Family[] {
    return [...this.byKey.values()];
  }

  /** The flow with representatives in place of its objects. */
  widen(flow: Flow): Flow {
    if (flow.objects.every(({ isRepresentative }) => isRepresentative)) return flow;
    const objects = memoize(this.widened, flow.objects, () =>
      [...new Set(flow.objects.map((object) => this.enrol(object).representative))].sort((a, b) => a.id - b.id),
    );
    return changed(flow, { objects });
  }

  /** Gives every member a hidden field that the representative has just gained. */
  share({ members, isSealed }: Family, field: Field): void {
    if (!isSealed) for (const member of members) this.replaceField(member, field);
  }

  private enrol(object: HeapObject): Family {
    if (object.family) return object.family;
    const family = this.familyOf(object);
    family.members.push(object);
    this.join(object, family);
    return family;
  }

  private join(object: HeapObject, family: Family): void {
    const isValue = !object.isAccessor && !object.class?.primitive;
    object.family = family;
    object.isDynamic = isValue && (object.isRepresentative || !family.isSealed);
    this.enrolledCount++;
    this.newcomers.push(object);
    this.world.wake(this.arrivals);
  }

  private familyOf(object: HeapObject): Family {
    const { world } = this;
    const { kind, isCallable } = object;
    const brand = kind === "instance" ? brandOf(object.class) : undefined;
    const isBranded = brand !== undefined && brand !== world.program.classes.object;
    const isOpen = kind === "instance" || object.declaration?.isNodeModule;
    const isSealed = kind === "standIn" || (isBuiltIn(object) && !isOpen);
    const sort = isCallable ? describeFunction(object, SORT) : undefined;
    const shape = isCallable ? "function" : kind === "prototype" || kind === "namespace" ? "namespace" : "literal";
    const isAlone = hasHiddenStatics(object);
    const construction = `${isConstructor(object)} ${hasFixedSuper(object)}`;
    const key = isBranded ? brand : isAlone ? object : `${shape} ${sort} ${isSealed} ${construction}`;
    let family = this.byKey.get(key);
    if (family) return family;
    const representative = isBranded
      ? world.newInstance(brand)
      : world.newObject(isAlone ? kind : shape, sort ?? "Object", object.site);
    family = { representative, members: [], isSealed, sort };
    this.byKey.set(key, family);
    representative.isRepresentative = true;
    if (isAlone) representative.declaration = object.declaration;
    if (isBranded) planInstance(world, representative);
    this.join(representative, family);
    return family;
  }

  /** Enrolling happens in the middle of a write, so its effects on other pools wait until here. */
  private admit(object: HeapObject): void {
    const { world } = this;
    const { representative, isSealed } = object.family as Family;
    if (object !== representative && !isSealed) {
      for (const field of representative.fields.values()) if (field.isHidden) this.replaceField(object, field);
      representative.remembered ??= new Map();
      for (const [slot, pool] of object.remembered ?? [])
        world.merge(
          pool,
          memoize(representative.remembered, slot, () => new Pool()),
        );
      object.remembered = representative.remembered;
    }
    world.dynamic.admit(object);
  }

  private replaceField({ fields }: HeapObject, shared: Field): void {
    const own = fields.get(shared.name);
    fields.set(shared.name, shared);
    if (own && own !== shared) this.world.merge(own, shared);
  }
}
