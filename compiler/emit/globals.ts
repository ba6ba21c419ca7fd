// Global variables.

import type { Global } from "../ir/ir.ts";
import { assign, ifElse, NOTHING, not, sequence } from "../low/build.ts";
import type { Code } from "../low/nodes.ts";
import { EMPTY } from "../passes/flow/flow.ts";
import { isSingleton, isUsed } from "../passes/layout.ts";
import { repOf } from "../passes/representations.ts";
import type { Step } from "./step.ts";
import { convert, type Value } from "./values.ts";

function requireInitialized(step: Step, global: Global): Code {
  const { emitter, instance, instruction } = step;
  if (!emitter.earlyReads.isEarly(instance, instruction, global)) return NOTHING;
  return ifElse(
    not(emitter.datum(global, true)),
    step.fail("REFERENCE", `Cannot access '${global.name}' before initialization`),
  );
}

export function readGlobal(step: Step, global: Global): Code {
  const { flow } = step.emitter.world.global(global);
  return sequence(
    requireInitialized(step, global),
    step.yields({ code: step.emitter.datum(global), rep: repOf(flow), flow }),
  );
}

export function writeGlobal(step: Step, global: Global, value: Value, initializes: boolean): Code {
  const { emitter } = step;
  const pool = emitter.world.global(global);
  const { flow } = pool;
  const isShown = emitter.world.program.settings.debug && !global.source.isLibrary && flow !== EMPTY;
  const store =
    (isShown || (isUsed(emitter.world, pool) && !isSingleton(flow))) &&
    assign(emitter.datum(global), convert(value, repOf(flow)));
  const flag = initializes && emitter.earlyReads.flagged.has(global) && assign(emitter.datum(global, true), 1);
  return step.effect(sequence(requireInitialized(step, global), store, flag));
}
