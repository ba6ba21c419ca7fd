// Whole-program flow analysis. It starts at the entry point and follows only the code that values can reach, so it
// is also the tree shaker. TypeScript's types are never trusted: they enter only as checks.

import type { Diagnostics } from "../../ir/diagnostic.ts";
import type { Instruction, Program, Test } from "../../ir/ir.ts";
import { memoize } from "../../memoize.ts";
import { evaluateAccess } from "./accesses.ts";
import { enter, evaluateCall } from "./calls.ts";
import { create } from "./creation.ts";
import { delegate } from "./delegates.ts";
import { takeDetour } from "./detours.ts";
import { evaluateDispatch } from "./dynamic-calls.ts";
import {
  ANY_BOOLEAN,
  ANY_TEXT,
  BIGINT,
  EMPTY,
  FALSE,
  type Flow,
  isEmpty,
  join,
  joinAll,
  keepObjects,
  may,
  NEGATIVE_ZERO,
  OBJECT,
  ofConstant,
  ofKinds,
  ofObjects,
  ofRange,
  STRING,
  TRUE,
  UNDEFINED,
  VOID,
  without,
} from "./flow.ts";
import { type Field, type HeapObject, Pool } from "./heap.ts";
import type { Instance } from "./instance.ts";
import { NATIVE_RESULTS } from "./intrinsics.ts";
import { LIMITS, type Limits } from "./limits.ts";
import { dynamicHolders, expected, mayJudge, narrow, outcomes, TYPEOF_NAMES } from "./narrowing.ts";
import { Payoffs } from "./payoffs.ts";
import { captureName } from "./properties.ts";
import { showsPrototype } from "./prototype-objects.ts";
import { mayMeetProxy } from "./prototypes.ts";
import { arithmetic, keepingBigInts, MATH, negate, toNumber } from "./ranges.ts";
import { UNKNOWN, withUnknowns } from "./refusals.ts";
import { World } from "./world.ts";

const TRUTHY: Test = { kind: "truthy" };

function passControl(world: World, instance: Instance, { op, block }: Instruction, condition: Flow | undefined): Flow {
  const { kinds } = op === "branch" && condition ? outcomes(world, condition, TRUTHY) : ANY_BOOLEAN;
  block.successors.forEach((_, side) => {
    if (kinds & (side === 0 ? TRUE : FALSE)) world.take(instance, block, side);
  });
  return VOID;
}

function writing(world: World, pool: Pool, value: Flow): Flow {
  world.write(pool, value);
  return VOID;
}

/** A sum that may be a string is worked out by the runtime, which keeps the sign. */
function signed({ isSignless }: Instruction, result: Flow): Flow {
  return isSignless && !may(result, STRING) ? without(result, NEGATIVE_ZERO) : result;
}

function evaluateHere(world: World, instance: Instance, instruction: Instruction, args: Flow[]): Flow {
  const [first, second] = args;
  switch (instruction.op) {
    case "const":
      if (typeof instruction.value === "string" && !instruction.site.source.isLibrary)
        world.dynamic.mention(instruction.value);
      return ofConstant(instruction.value);
    case "functionValue":
    case "classValue":
    case "prototypeValue":
    case "symbol":
      return world.statics.flowOf(instruction);
    case "parameter":
      return world.read(instance.parameters[instruction.position]);
    case "this":
      return instance.usesThis ? world.read(instance.receiver) : VOID;
    case "callee":
      return instance.closure
        ? ofObjects([instance.closure])
        : world.statics.flowOf({ op: "functionValue", function: instance.function });
    case "capture":
      return world.read(instance.closure?.fields.get(captureName(instruction.position)) as Field);
    case "caught":
      return world.read(world.thrown);
    case "phi": {
      const { block } = instruction;
      return joinAll(args.filter((_, position) => instance.takes(block.predecessors[position], block)));
    }
    case "getLocal":
      return world.read(memoize(instance.locals, instruction.local, () => new Pool()));
    case "setLocal":
      return writing(
        world,
        memoize(instance.locals, instruction.local, () => new Pool()),
        first,
      );
    case "getGlobal":
      return world.read(world.global(instruction.global));
    case "setGlobal":
      return writing(world, world.global(instruction.global), first);
    case "arithmetic": {
      const calculate = (left: Flow): Flow => signed(instruction, arithmetic(instruction.operator, left, second));
      return instruction.keepsBigInt ? keepingBigInts(first, calculate) : calculate(first);
    }
    case "negate":
      return keepingBigInts(first, (others) => signed(instruction, negate(toNumber(others))));
    case "convert": {
      if (!may(first, OBJECT)) return first;
      const isKey = ({ symbolName }: HeapObject): boolean => instruction.to === "toKeyOn" && symbolName !== undefined;
      const objects = ofObjects(first.objects.filter((object) => !isKey(object)));
      return join(keepObjects(first, isKey), takeDetour(world, instance, instruction, objects));
    }
    case "toNumber":
      return instruction.keepsBigInt ? keepingBigInts(first, toNumber) : toNumber(without(first, BIGINT));
    case "not": {
      const { kinds } = outcomes(world, first, TRUTHY);
      return ofKinds((kinds & TRUE ? FALSE : 0) | (kinds & FALSE ? TRUE : 0));
    }
    case "typeof": {
      const names = TYPEOF_NAMES.filter((name) => !isEmpty(narrow(world, first, { kind: "typeof", name }, true)));
      return joinAll(names.map(ofConstant));
    }
    case "seal":
      return first;
    case "concat":
      return ANY_TEXT;
    case "test":
      if (instruction.test.kind === "inherits" && (mayJudge(world, second) || mayMeetProxy(world, first)))
        takeDetour(world, instance, instruction, first);
      if (instruction.test.kind === "has")
        takeDetour(world, instance, instruction, dynamicHolders(world, first, instruction.test));
      return outcomes(world, first, instruction.test, second);
    case "refine":
      return narrow(world, first, instruction.test, instruction.holds, second);
    case "assume":
      return expected(first, instruction.expectation);
    case "defined":
      return without(first, UNDEFINED);
    case "newObject":
    case "newArray":
    case "newInstance":
    case "newClosure":
    case "continuation":
      return ofObjects([create(world, instance, instruction)]);
    case "getField":
    case "setField":
    case "getIndex":
    case "setIndex":
    case "hasIndex":
    case "delete":
      return evaluateAccess(world, instance, instruction);
    case "call":
      return evaluateCall(world, instance, instruction);
    case "native":
      return NATIVE_RESULTS[instruction.native.result] ?? EMPTY;
    case "intrinsic":
      if (instruction.name === "dispatch") return evaluateDispatch(world, instance, instruction, args);
      if (instruction.name === "showsPrototype") return showsPrototype(world, instance, first);
      return instruction.name in MATH
        ? signed(instruction, MATH[instruction.name](toNumber(first), toNumber(second ?? EMPTY)))
        : evaluateAccess(world, instance, instruction);
    case "unsupported":
      world.diagnostics.refuse(instruction.refusal);
      return UNKNOWN;
    case "return":
      return writing(world, instance.result, first);
    case "throw":
      return instruction.rethrows ? VOID : writing(world, world.thrown, first);
    case "finish":
    case "jump":
    case "branch":
    case "try":
    case "spawn":
    case "suspend":
      return passControl(world, instance, instruction, first);
  }
}

function evaluate(world: World, instance: Instance, instruction: Instruction): Flow {
  const args = instruction.args.map((arg) => instance.flowOf(arg));
  return delegate(world, instance, instruction, args) ?? evaluateHere(world, instance, instruction, args);
}

/** Brings the analysis to a fixed point, from wherever it stands. */
export function settle(world: World): void {
  for (let enrolled = 0; ; enrolled = world.families.enrolledCount) {
    world.solve((instance, instruction) =>
      withUnknowns(world, instance, instruction, evaluate(world, instance, instruction)),
    );
    if (world.isOverBudget()) return;
    if (world.families.enrolledCount === enrolled) break;
    // An instruction may rest on an object being static without having read anything of it.
    for (const instance of world.made) {
      for (const instruction of instance.liveInstructions()) {
        const usesMember = instruction.args.some((arg) =>
          instance.flowOf(arg).objects.some(({ family, isRepresentative }) => family && !isRepresentative),
        );
        if (usesMember) world.reconsider(instance, instruction);
      }
    }
  }
  world.dropUncalled();
}

function solve(program: Program, diagnostics: Diagnostics, payoffs: Payoffs, limits: Limits, isTrial: boolean): World {
  const world = new World(program, diagnostics, payoffs, limits);
  world.isOnTrial = isTrial;
  world.entryPoint(program.entry);
  enter(world, world.entryPoint(program.raise), VOID, [ofRange(0, 255), ANY_TEXT]);
  settle(world);
  return world;
}

/** Makes few copies, under the first of the limits whose trial succeeds. */
function solveSparingly(program: Program, diagnostics: Diagnostics, limits: Limits): World {
  const trial = solve(program, diagnostics, new Payoffs("sparing"), limits, true);
  const isGivenUp = trial.isOverBudget();
  trial.isOnTrial = false;
  if (!isGivenUp || !limits.trial) return trial;
  const world = solveSparingly(program, diagnostics, limits.trial.next);
  world.steps += trial.steps;
  return world;
}

/**
 * Solves the flows twice: first to learn where copies pay, and then with those copies alone. If the trial costs too
 * much, the second time makes few copies.
 */
export function analyze(program: Program, diagnostics: Diagnostics, limits = LIMITS): World {
  if (!limits.trial) return solveSparingly(program, diagnostics, limits);
  const trial = solve(program, diagnostics, new Payoffs(), limits, true);
  const isGivenUp = trial.isOverBudget();
  trial.isOnTrial = false;
  if (!isGivenUp && !diagnostics.isEmpty) return trial;
  const world = isGivenUp
    ? solveSparingly(program, diagnostics, limits.trial.next)
    : solve(program, diagnostics, new Payoffs(trial), limits, false);
  world.steps += trial.steps;
  return world;
}
