// Reports what only the analysis can see: built-in members that the library lacks.
//
// Method. A read in the user's code is an error if each of its receivers is a built-in that lacks the member, and
// Node's types say that it exists. The read then yields an unknown value and the analysis goes on, until no more are
// found.

import { LIBRARY_HINT } from "../ir/diagnostic.ts";
import type { InstructionOf } from "../ir/ir.ts";
import { wellKnownSymbol } from "../ir/names.ts";
import { settle } from "./flow/analyze.ts";
import { isEmpty } from "./flow/flow.ts";
import { lookUp } from "./flow/lookup.ts";
import { impliedPrototype } from "./flow/prototypes.ts";
import { type Receiver, receiversOf } from "./flow/receivers.ts";
import { isUnknown, UNKNOWN } from "./flow/refusals.ts";
import type { World } from "./flow/world.ts";

function isMissed(world: World, receiver: Receiver, read: InstructionOf<"getField">): boolean {
  const isPlain = typeof receiver !== "number" && receiver.kind === "literal";
  const own = typeof receiver === "number" ? undefined : receiver.declaration;
  const owner = own ?? impliedPrototype(world, receiver)?.declaration;
  if (isPlain || !owner?.site.source.isLibrary || lookUp(world, receiver, read).kind !== "absent") return false;
  // The receiver's own class says what JavaScript promises, since the types may be absent or about another class.
  // A built-in function may have members that no class has.
  const isFunction = typeof receiver !== "number" && receiver.isCallable;
  if (isFunction && read.name === "prototype") return false;
  if (isFunction && read.isBuiltin) return true;
  const isPromised = world.program.promisesMember(owner.name, read.name);
  return own ? read.isBuiltin === true && isPromised !== false : (isPromised ?? read.isBuiltin === true);
}

/** `instanceof` does not look for the method on a class that did not declare it. */
function checkJudges({ objects, diagnostics }: World): void {
  for (const { kind, fields, site, name } of objects) {
    const added = kind === "class" ? fields.get(wellKnownSymbol("hasInstance")) : undefined;
    if (!added || isEmpty(added.flow)) continue;
    diagnostics.report(
      site,
      "prototype",
      `Symbol.hasInstance cannot be added to the class ${name}.`,
      "Declare it as a static method.",
    );
  }
}

/** Returns whether it found a lacking member that was not known before. */
function checkReached(world: World): boolean {
  let hasFound = false;
  for (const instance of world.instances) {
    if (instance.function.site.source.isLibrary) continue;
    for (const read of instance.liveInstructions()) {
      if (read.op !== "getField" || isUnknown(instance.flowOf(read))) continue;
      const receivers = receiversOf(instance.flowOf(read.args[0]));
      if (receivers.length === 0 || !receivers.every((receiver) => isMissed(world, receiver, read))) continue;
      const message = `The built-in member ${read.name} is not supported.`;
      // A package may only be testing for it, and finds it absent.
      if (read.site.source.isPackage) {
        world.diagnostics.note({ site: read.site, problem: "member", message, hint: LIBRARY_HINT });
        continue;
      }
      hasFound = true;
      world.addFlow(instance, read, UNKNOWN);
      world.diagnostics.report(read.site, "member", message, LIBRARY_HINT);
    }
  }
  return hasFound;
}

/** A lacking member has hidden the code after its use, so the analysis goes on from each that is found. */
export function checkMembers(world: World): void {
  while (checkReached(world)) settle(world);
  checkJudges(world);
}
