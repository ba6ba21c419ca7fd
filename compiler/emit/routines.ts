// Makes the routines of every instance.
//
// Callees come first, so that a caller passes only what its callee uses, and may drop a call that has no effect and
// whose result is unused. Round a cycle of calls the caller comes first, and the callee then takes every input.

import { depthFirst } from "../ir/graph.ts";
import { byWord, declare, number, run, sequence } from "../low/build.ts";
import type { Code, Routine, Variable } from "../low/nodes.ts";
import { catches, findAll, locate } from "../low/trees.ts";
import type { Instance } from "../passes/flow/instance.ts";
import { possibleInputs } from "./calls.ts";
import { Control, declareHandler } from "./control.ts";
import type { Emitter } from "./emitter.ts";
import { Translation } from "./translation.ts";
import type { Value } from "./values.ts";

function fill(routine: Routine, translation: Translation, control: Control, statements: Code, inputs: Value[]): void {
  const declaration = (variable: Variable): Code => {
    const { room, isLocal } = translation.roleOf(variable);
    if (room) return run("TS_STACK_CELL", variable, byWord(room));
    // A frame may save a local that has not been assigned yet, and the collector would follow it.
    // A C compiler cannot see that a handler runs only after what it reads was assigned.
    const isVolatile = control.isVolatile(variable);
    const initial = isLocal || isVolatile ? number(0, variable.type) : undefined;
    return declare(variable, initial, isVolatile ? "volatile" : undefined);
  };
  const parameters = findAll(
    inputs.map(({ code }) => code),
    "variable",
  );
  const used = [...new Set(findAll(statements, "variable"))].filter((variable) => !parameters.includes(variable));
  const hasHandler = control.handlers.all.length > 0 && catches({ statements });
  // A cell that the C compiler held in registers would lose its latest contents to `longjmp`.
  const pinned = hasHandler ? used.filter((variable) => translation.roleOf(variable).room) : [];
  const { site } = translation.instance.function;
  const isTemporary = (variable: Variable): boolean => translation.roleOf(variable).definition !== undefined;
  const isResumed = routine !== translation.emitter.routine(translation.instance);
  routine.temporaries = new Set([...used.filter(isTemporary), ...(isResumed ? control.slotsOf(isTemporary) : [])]);
  routine.parameters = parameters.flatMap(declaration);
  routine.declarations = locate(sequence(used.flatMap(declaration), hasHandler && declareHandler()), site);
  routine.statements = locate(
    sequence(
      pinned.flatMap((cell) => run("TS_KEEP_ALIVE", cell)),
      statements,
    ),
    site,
  );
}

function isPure(translation: Translation, control: Control): boolean {
  const hasLoop = [...control.blocks].some((block) =>
    translation.successorsOf(block).some(({ index }) => index <= block.index),
  );
  return (
    !hasLoop &&
    !translation.continuation &&
    ![...control.needed].some((instruction) => translation.pieces.get(instruction)?.hasEffect)
  );
}

function emitInstance(emitter: Emitter, instance: Instance): void {
  const translation = new Translation(emitter, instance);
  const control = new Control(translation);
  const statements = control.start();
  const used = new Set(findAll(statements, "variable").map((variable) => translation.roleOf(variable).input));
  const signature = emitter.signatures.get(instance) ?? {
    inputs: possibleInputs(emitter, instance).filter((input) => used.has(input)),
    isPure: isPure(translation, control),
    returnsSharedUnit: translation.returnsSharedUnit(),
  };
  emitter.signatures.set(instance, signature);
  const inputs = signature.inputs.map((input) => translation.input(input));
  fill(emitter.routine(instance), translation, control, statements, inputs);
  if (translation.continuation)
    fill(emitter.routine(instance, true), translation, control, control.resume(), [translation.frame()]);
}

export function emitRoutines(emitter: Emitter, roots: Instance[]): void {
  for (const instance of depthFirst(roots, (each) => each.allCallees()).finished) emitInstance(emitter, instance);
}
