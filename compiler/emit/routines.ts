// Writes the C functions of every instance, callees first, so that a caller passes only what its callee uses.
import { depthFirst } from "../ir/graph.ts";
import type { Instance } from "../passes/flow/instance.ts";
import { repOf } from "../passes/representations.ts";
import { Body, type Variable } from "./body.ts";
import { hasResult, possibleInputs } from "./calls.ts";
import { Control } from "./control.ts";
import { lines } from "./step.ts";
import type { Routine, Unit } from "./unit.ts";
import { byWord, C_TYPES } from "./values.ts";

function fill(routine: Routine, body: Body, control: Control, statements: string, parameters: Variable[]): void {
  const declare = (variable: Variable): string =>
    variable.room
      ? `TS_STACK_CELL(${variable.name}, ${byWord(variable.room)})`
      : `${C_TYPES[variable.rep]} ${control.isVolatile(variable) ? "volatile " : ""}${variable.name}`;
  const used = [...new Set(body.variables.findIn(statements))].filter((variable) => !parameters.includes(variable));
  routine.parameters = parameters.map(declare).join(", ") || "void";
  // A frame may save a local that has not been assigned yet, and the collector would follow it.
  routine.declarations = used.map((variable) => `${declare(variable)}${variable.isLocal ? " = 0" : ""};`);
  const catches = statements.includes("TS_SETJMP(");
  if (catches) routine.declarations.push("ts_handler handler;", "volatile int active;");
  // A cell that the C compiler held in registers would lose its latest contents to `longjmp`.
  const pins = used.filter(({ room }) => room && catches).map(({ name }) => `  TS_KEEP_ALIVE(${name});`);
  routine.statements = lines(
    ...pins,
    body.variables.replaceIn(statements, ({ name }) => name),
  );
}

function isPure(body: Body, control: Control): boolean {
  const hasLoop = [...control.blocks].some((block) =>
    body.successorsOf(block).some(({ index }) => index <= block.index),
  );
  return (
    !hasLoop &&
    !body.continuation &&
    ![...control.needed].some((instruction) => body.pieces.get(instruction)?.hasEffect)
  );
}

function emitInstance(unit: Unit, instance: Instance): void {
  const body = new Body(unit, instance);
  const control = new Control(body);
  const statements = control.start();
  const used = new Set(body.variables.findIn(statements).map(({ input }) => input));
  const signature = unit.signatures.get(instance) ?? {
    inputs: possibleInputs(unit, instance).filter((input) => used.has(input)),
    isPure: isPure(body, control),
    returnsSharedUnit: body.returnsSharedUnit(),
  };
  unit.signatures.set(instance, signature);
  const routine = unit.routine(instance);
  if (hasResult(instance)) routine.result = C_TYPES[repOf(instance.result.flow)];
  fill(
    routine,
    body,
    control,
    statements,
    signature.inputs.flatMap((input) => body.variables.findIn(body.input(input).code)),
  );
  if (body.continuation)
    fill(unit.routine(instance, true), body, control, control.resume(), body.variables.findIn(body.frame().code));
}

export function emitRoutines(unit: Unit, roots: Instance[]): void {
  for (const instance of depthFirst(roots, (each) => each.allCallees()).finished) emitInstance(unit, instance);
}
