// Dynamic objects: those whose properties the analysis has given up on, so that each use of them takes constant time.
//
// Method. One pool, `anything`, stands for every property and element of every object that has enrolled in a family. A
// value that is stored in such an object is released: it joins that pool, and so becomes dynamic in its turn. An access
// calls lib/core/model/dynamic.ts, which looks the key up at run time, and yields that pool. A released function may be
// called with anything (`dynamic-calls.ts`). An object that inherits from a dynamic one is released too.
//
// The library would be linked whole if its members were released like the program's own. So a built-in's member is
// released only once the program mentions its name, in an access or as a string. Any other is found as a stand-in, or
// as an accessor that throws. Data is released at once, since programs copy tables of constants without naming them,
// except that of `process` and of the global object, which leads to the whole library.
//
// Invariants. All that C can reach from a dynamic object, by a key or along its prototype chain, has been released.
import type { IrFunction, Member } from "../../ir/ir.ts";
import { isSymbolName, PROTOTYPE } from "../../ir/names.ts";
import { POSES_AS_DATA } from "../../lib/constants.ts";
import { memoize, once } from "../../memoize.ts";
import { resize } from "./elements.ts";
import type { Family } from "./families.ts";
import {
  ANY_STRING,
  BOOLEAN,
  BOXED,
  EMPTY,
  type Flow,
  HOLE,
  isEmpty,
  join,
  keepObjects,
  NULLISH,
  NUMBER,
  OBJECT,
  ofKinds,
  ofObjects,
  only,
  VOID,
  without,
} from "./flow.ts";
import { type Field, type HeapObject, Pool } from "./heap.ts";
import { membersOf } from "./members.ts";
import { flowOfName } from "./properties.ts";
import { hasPrototypeObject } from "./prototype-objects.ts";
import { flowOfPrototype, impliedPrototype } from "./prototypes.ts";
import { flowOfMember, noteNamed } from "./search.ts";
import { namesOf, ownField, raise, wakeFields } from "./storage.ts";
import type { World } from "./world.ts";

const PRIMITIVES = ofKinds(NULLISH | BOOLEAN | NUMBER | ANY_STRING);

/** A path such as `Map.prototype.get`, which some packages split to find a built-in. The standard writes it within `%`. */
const PATH = /^%?[A-Z]\w*(\.\w+)*%?$/;

export class Dynamic {
  readonly anything = new Pool();
  /** The getters and setters of dynamic objects, which the program itself never sees. */
  private readonly accessors = new Pool();
  private readonly hasDescribedElements = new Pool();
  private readonly world: World;
  private readonly mentioned = new Set<string>();
  /** The built-ins whose member of that name waits for a mention. */
  private readonly waiting = new Map<string, HeapObject[]>();
  /** The functions that a dynamic call may reach, in the order in which they enrolled. */
  readonly callables: HeapObject[] = [];
  /** Holds true if the program makes a proxy. */
  readonly proxies = new Pool();
  /** The library's functions that stand between the program and C. */
  readonly operations = new Set<IrFunction>();
  readonly callableArrivals = new Pool();
  /** The accessor that takes the place of each member that waits for a mention and has no stand-in. */
  withheld: Flow | undefined;
  /** Every dynamic object inherits from Object.prototype or may, so the pool always has a representative. */
  private readonly open = once(() => {
    const { world } = this;
    const base = ofObjects([world.statics.prototypeOf(world.program.classes.object)]);
    world.write(this.anything, join(PRIMITIVES, world.families.widen(base)));
  });
  private readonly elements = once(() => {
    const { world } = this;
    const pool = new Pool();
    world.watch(() => world.write(pool, join(this.values(), ofKinds(HOLE))));
    return pool;
  });

  constructor(world: World) {
    this.world = world;
  }

  get isInUse(): boolean {
    return this.world.families.enrolledCount > 0;
  }

  mayHaveProxies(): boolean {
    return !isEmpty(this.world.read(this.proxies));
  }

  values(): Flow {
    this.open();
    return this.world.read(this.anything);
  }

  /** What a property may hold, before any getter has run. */
  heldValues(): Flow {
    return join(this.values(), this.world.read(this.accessors));
  }

  release(flow: Flow): void {
    const { world } = this;
    if (flow === this.anything.flow) return;
    this.open();
    for (const { symbolName, isStatic } of flow.objects) if (symbolName && isStatic) this.mention(symbolName);
    const values = keepObjects(without(flow, HOLE | BOXED), ({ isAccessor }) => !isAccessor);
    world.write(this.anything, values);
    if (values.objects.length === flow.objects.length) return;
    world.write(this.accessors, world.families.widen(keepObjects(only(flow, OBJECT), ({ isAccessor }) => isAccessor)));
  }

  describeElements(): void {
    if (this.hasDescribedElements.flow === EMPTY) this.world.write(this.hasDescribedElements, VOID);
  }

  /** Whether an element of some dynamic array may have attributes or accessors. */
  describesElements(): boolean {
    return this.world.read(this.hasDescribedElements) !== EMPTY;
  }

  mention(name: string): void {
    if (this.mentioned.has(name)) return;
    this.mentioned.add(name);
    for (const holder of this.waiting.get(name) ?? []) this.releaseMember(holder, name);
    this.waiting.delete(name);
    if (PATH.test(name)) for (const part of name.split(/[%.]/)) this.mention(part);
  }

  mentionAll(key: Flow): void {
    for (const name of namesOf(key)) this.mention(name);
  }

  /** Releases a value that is stored in a member of a family, if C can reach it there. */
  stored({ name, isHidden }: Field, value: Flow): void {
    if (isSymbolName(name)) this.release(flowOfName(this.world, name));
    if (!isHidden || name === PROTOTYPE) this.release(value);
  }

  /** Releases all that an object holds, once it has enrolled. */
  admit(object: HeapObject): void {
    const { world } = this;
    if (object.isAccessor) return;
    Object.assign(object, { isReflected: true, isSearched: true });
    if (hasPrototypeObject(object)) ownField(world, object, "prototype");
    for (const field of object.fields.values()) if (!isEmpty(field.flow)) this.stored(field, field.flow);
    if (object.isDynamic) this.forget(object);
    if (object.isRepresentative) return;
    this.release(flowOfPrototype(impliedPrototype(world, object)));
    for (const [name, member] of membersOf(object)) this.admitMember(object, name, member);
    if (!object.isCallable) return;
    this.callables.push(object);
    world.wake(this.callableArrivals);
  }

  private forget(object: HeapObject): void {
    const { world } = this;
    const { extra, elements } = object;
    object.extra = this.anything;
    if (object.describesElements) this.describeElements();
    if (elements) object.elements = this.elements();
    for (const pool of elements ? [extra, elements] : [extra]) {
      this.release(pool.flow);
      world.wake(pool);
    }
    raise(world, object, "isEnumerated", "hasDeletions", "deletesAny", "mayBeFrozen");
    if (elements) raise(world, object, "mayGrow", "mayShrink");
    const { representative } = object.family as Family;
    if (object.isView && object.mayShrink !== representative.mayShrink)
      resize(world, [object, representative], "mayShrink");
    world.wake(object.shape);
    wakeFields(world, object);
  }

  private admitMember(holder: HeapObject, name: string, { value, needsName, attributes }: Member): void {
    const { world } = this;
    const isBasic =
      holder.kind === "prototype" && holder.declaration === world.program.classes.object && !(value && needsName);
    const isData = (attributes & POSES_AS_DATA) !== 0 && !holder.declaration?.isExtensible;
    const isFree = isBasic || isData || value?.op === "const" || !holder.site.source.isLibrary;
    if (isSymbolName(name)) world.write(this.anything, flowOfName(world, name));
    if (holder.kind === "standIn") return;
    if (isFree || this.mentioned.has(name)) {
      this.releaseMember(holder, name);
      return;
    }
    memoize(this.waiting, name, (): HeapObject[] => []).push(holder);
    this.release(ofObjects([world.statics.standIn()]));
    this.release(this.withheldAccessor());
  }

  private withheldAccessor(): Flow {
    const refusal = this.world.program.dynamic("dynamic", "refuseUnnamed");
    this.withheld ??= flowOfMember(this.world, { getter: refusal, setter: refusal, attributes: 0 });
    return this.withheld;
  }

  private releaseMember(holder: HeapObject, name: string): void {
    const member = membersOf(holder).get(name) as Member;
    holder.releasedMembers ??= new Set();
    holder.releasedMembers.add(name);
    noteNamed(holder, name, member);
    this.release(flowOfMember(this.world, member));
  }
}
