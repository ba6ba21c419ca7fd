// Calls whose function is only known by its family.
//
// Method. Each becomes a call of a dispatcher in lib/core/model/dynamic-calls.ts, which switches on the type of every
// function that has enrolled. Each such function is entered once, with anything for its arguments, and its result is
// released. So the work is the sum of the calls and the functions, and not their product.
import { extendsClass, type Instruction, type IrFunction } from "../../ir/ir.ts";
import { memoize } from "../../memoize.ts";
import { type Call, codeOf, enter, FIRST_ARGUMENT } from "./calls.ts";
import { type Flow, isEmpty, keepObjects, OBJECT, ofConstant, ofObjects, only, VOID } from "./flow.ts";
import type { HeapObject } from "./heap.ts";
import type { Instance } from "./instance.ts";
import type { World } from "./world.ts";

/** So many arguments are passed one by one. A longer list goes in an array. */
export const DIRECT_ARGUMENTS = 3;

/** A plain `new` is apart from one with another `new.target`, since only then is the whole constructor chain known. */
export type CallMode = "call" | "new" | "construct";

export function modeOf({ callee, args }: Call): CallMode {
  return callee.kind !== "constructor" ? "call" : args[0] === args[1] ? "new" : "construct";
}

export const isDirect = ({ spread, args }: Call): boolean =>
  !spread && args.length - FIRST_ARGUMENT <= DIRECT_ARGUMENTS;

/** What takes the function, `this`, and then the arguments. */
export function dispatcherOf(world: World, instance: Instance, call: Call): Instance {
  const name = `${modeOf(call)}${isDirect(call) ? "Any" : call.spread ? "Spread" : "Many"}`;
  return world.callee(instance, call, world.program.dynamic("dynamic-calls", name), undefined);
}

export function callDynamically(world: World, instance: Instance, call: Call, callee: Flow, receiver: Flow): Flow {
  const given = call.args.slice(FIRST_ARGUMENT).map((arg) => instance.flowOf(arg));
  const padded = Array.from({ length: DIRECT_ARGUMENTS }, (_, position) => given[position] ?? VOID);
  const args = isDirect(call) ? [...padded, ofConstant(given.length)] : given;
  return enter(world, dispatcherOf(world, instance, call), VOID, [callee, receiver, ...args]);
}

/** The `this` with which a function is entered. A built-in method that needs its class's hidden state gets no other. */
export function dynamicReceiver(world: World, callable: HeapObject, mode: CallMode): Flow {
  if (mode === "new") return ofObjects([callable]);
  const anything = world.dynamic.values();
  const owner = mode === "call" && callable.function && world.statics.owners.get(callable.function);
  if (mode === "construct") return keepObjects(only(anything, OBJECT), ({ isCallable }) => isCallable);
  return owner ? keepObjects(only(anything, OBJECT), (object) => extendsClass(object.class, owner)) : anything;
}

/** The functions that a dispatcher's switch has cases for. A continuation has no instance of its own. */
export function dispatchedBy(world: World, dispatch: Instruction): Map<HeapObject, Instance | undefined> {
  return memoize(world.dispatched, dispatch, () => new Map());
}

function addCase(world: World, instance: Instance, dispatch: Instruction, callable: HeapObject, mode: CallMode): void {
  const cases = dispatchedBy(world, dispatch);
  if (callable.kind === "continuation" && mode === "call") cases.set(callable, undefined);
  const code: IrFunction | undefined = codeOf(callable, mode !== "call");
  if (!code) return;
  const closure = callable.kind === "closure" ? callable : undefined;
  world.watch(() => {
    const [anything, receiver] = [world.dynamic.values(), dynamicReceiver(world, callable, mode)];
    if (isEmpty(receiver)) return;
    const target = memoize(cases, callable, () =>
      world.callee(instance, dispatch, code, closure, receiver, new Array(code.parameterCount).fill(anything)),
    ) as Instance;
    world.dynamic.release(enter(world, target, receiver, [], anything));
  });
}

export function evaluateDispatch(world: World, instance: Instance, dispatch: Instruction, [mode]: Flow[]): Flow {
  const { dynamic } = world;
  if (!world.dispatched.has(dispatch)) {
    dispatchedBy(world, dispatch);
    let count = 0;
    world.watch(() => {
      while (count < dynamic.callables.length)
        addCase(world, instance, dispatch, dynamic.callables[count++], mode.strings[0] as CallMode);
      world.read(dynamic.callableArrivals);
    });
  }
  for (const arg of dispatch.args.slice(1, -1)) dynamic.release(instance.flowOf(arg));
  const [more] = dispatch.args.slice(-1);
  dynamic.release(only(instance.flowOf(more), OBJECT));
  return dynamic.values();
}
