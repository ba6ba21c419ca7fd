// The state of a whole-program analysis: which objects and function instances exist.
import type { Diagnostics } from "../../ir/diagnostic.ts";
import { type Class, type Global, type Instruction, type IrFunction, isHiddenName, type Program } from "../../ir/ir.ts";
import { memoize } from "../../memoize.ts";
import { ofConstant, VOID } from "./flow.ts";
import { Cell, Field, HeapObject, type ObjectKind } from "./heap.ts";
import type { Instance } from "./instance.ts";
import { Solver } from "./solver.ts";

/** Past this many copies, further callers of a user's generic function share one. */
const MAX_USER_COPIES = 24;
/** Stands for the instruction index of a rest parameter's array. */
const REST = -1;

export class World extends Solver {
  readonly program: Program;
  readonly diagnostics: Diagnostics;
  readonly objects: HeapObject[] = [];
  readonly globals = new Map<Global, Cell>();
  /** Everything that is thrown anywhere. */
  readonly thrown = new Cell();
  private readonly copies = new Map<IrFunction, Map<string, Instance>>();
  private readonly callbacks = new Map<HeapObject, Map<string, Instance>>();
  private readonly statics = new Map<IrFunction | Class, HeapObject>();
  private readonly sharedInstances = new Map<Class, HeapObject>();
  private readonly sharedFields = new Map<Class, Map<string, Field>>();

  constructor(program: Program, diagnostics: Diagnostics) {
    super();
    this.program = program;
    this.diagnostics = diagnostics;
  }

  global(global: Global): Cell {
    return memoize(this.globals, global, () => {
      const cell = new Cell();
      if (global.initial) cell.flow = ofConstant(global.initial.value);
      return cell;
    });
  }

  /** The one instance of a function that has no captures and no caller in the program. */
  entryPoint(irFunction: IrFunction): Instance {
    const copies = memoize(this.copies, irFunction, () => new Map<string, Instance>());
    return memoize(copies, "", () => this.instantiate(irFunction, undefined, undefined));
  }

  /**
   * The instance that a call reaches. A specialised function is copied for each pair of the call itself and the call
   * in unspecialised code that led there, which is finite even under recursion.
   */
  callee(caller: Instance, call: Instruction, irFunction: IrFunction, closure: HeapObject | undefined): Instance {
    const copies = closure
      ? memoize(this.callbacks, closure, () => new Map<string, Instance>())
      : memoize(this.copies, irFunction, () => new Map<string, Instance>());
    let root = closure?.creator?.root;
    let key = irFunction.hasOptionalNumber && call.op === "call" && !call.spread ? `${call.args.length}` : "";
    if (irFunction.isSpecialized) {
      const { isLibrary } = irFunction.site.source;
      const ownRoot = caller.root ?? { caller, key: `${caller.id}.${call.index}` };
      const ownKey = isLibrary && caller.root ? `${ownRoot.key}/${call.site.start}.${call.index}` : ownRoot.key;
      if (isLibrary || copies.has(ownKey) || copies.size < MAX_USER_COPIES) [root, key] = [ownRoot, ownKey];
    }
    const instance = memoize(copies, key, () => this.instantiate(irFunction, closure, root));
    memoize(caller.callees, call.index, () => new Set<Instance>()).add(instance);
    return instance;
  }

  /** The object that an instruction allocates. `prepare` runs once, to give it its fields. */
  allocation(
    instance: Instance,
    { index, site }: Instruction,
    kind: ObjectKind,
    name: string,
    prepare: (object: HeapObject) => void,
  ): HeapObject {
    return memoize(instance.allocations, index, () => {
      const object = this.newObject(kind, name, site);
      prepare(object);
      return object;
    });
  }

  /** All instances of an ordinary class are one object; a generic class has one per allocation site. */
  instanceOf(irClass: Class, instance: Instance, index: number): HeapObject {
    const make = (): HeapObject => this.newInstance(irClass);
    const isPerSite = irClass.isGeneric || irClass.elements === "array";
    return memoize(instance.allocations, index, () =>
      isPerSite ? make() : memoize(this.sharedInstances, irClass, make),
    );
  }

  restArray(instance: Instance): HeapObject {
    return this.instanceOf(this.program.classes.array, instance, REST);
  }

  functionObject(irFunction: IrFunction): HeapObject {
    return memoize(this.statics, irFunction, () => {
      const object = this.newObject("function", irFunction.name, irFunction.site);
      object.function = irFunction;
      return object;
    });
  }

  classObject(irClass: Class): HeapObject {
    return memoize(this.statics, irClass, () => {
      const object = this.newObject("class", irClass.name, irClass.site);
      object.class = irClass;
      return object;
    });
  }

  addInitialField(object: HeapObject, name: string): void {
    if (!object.fields.has(name)) object.fields.set(name, new Field(name, true, isHiddenName(name)));
  }

  private newObject(kind: ObjectKind, name: string, site: HeapObject["site"]): HeapObject {
    const object = new HeapObject(this.objects.length, kind, name, site);
    this.objects.push(object);
    return object;
  }

  private newInstance(irClass: Class): HeapObject {
    const object = this.newObject("instance", irClass.name, irClass.site);
    object.class = irClass;
    if (irClass.elements === "array") object.elements = new Cell();
    this.declareFields(object, irClass);
    for (const name of irClass.unsetFields()) this.write(object.fields.get(name) as Field, VOID);
    return object;
  }

  /** The fields of a class that is not generic are shared by its subclasses, which keeps the analysis small. */
  private declareFields(object: HeapObject, irClass: Class): void {
    if (irClass.base) this.declareFields(object, irClass.base);
    for (const name of irClass.replacedFields ?? []) object.fields.delete(name);
    const shared = irClass.isGeneric ? new Map() : memoize(this.sharedFields, irClass, () => new Map<string, Field>());
    for (const { name, isHidden } of irClass.fields) {
      object.fields.set(
        name,
        memoize(shared, name, () => new Field(name, true, isHidden)),
      );
    }
  }
}
