// The compiler's pipeline, from TypeScript to C. docs/architecture.md describes each stage.

import { type CProgram, emitProgram } from "./emit/emit.ts";
import { lowerProgram } from "./frontend/program.ts";
import { type Diagnostic, Diagnostics } from "./ir/diagnostic.ts";
import { dumpBody } from "./ir/dump.ts";
import type { Settings } from "./ir/ir.ts";
import { checkMembers } from "./passes/check-members.ts";
import { finishBody } from "./passes/finish-body.ts";
import { analyze } from "./passes/flow/analyze.ts";
import { describeFlow, EMPTY } from "./passes/flow/flow.ts";
import type { Limits } from "./passes/flow/limits.ts";
import type { World } from "./passes/flow/world.ts";
import { noteLacking } from "./passes/lacking.ts";
import { reportPlainRefusals } from "./passes/plain-refusals.ts";

export type { CProgram, Diagnostic };

export function analyzeFile(entryFile: string, limits?: Limits, settings: Settings = {}): Findings & { world?: World } {
  const found = new Diagnostics();
  const program = lowerProgram(entryFile, found, finishBody, settings);
  // What is known already does not wait for the analysis, which is the slow part.
  if (!program || !found.isEmpty) {
    if (program) reportPlainRefusals(program, found);
    return { diagnostics: found.sorted(), notes: [] };
  }
  const world = analyze(program, found, limits);
  checkMembers(world);
  noteLacking(world);
  return { world: found.isEmpty ? world : undefined, diagnostics: found.sorted(), notes: found.notes() };
}

export interface Findings {
  diagnostics: Diagnostic[];
  /** The places in packages that throw if they are reached. */
  notes: Diagnostic[];
}

export function examine(entryFile: string): Findings {
  const { diagnostics, notes } = analyzeFile(entryFile);
  return { diagnostics, notes };
}

export function check(entryFile: string): Diagnostic[] {
  return examine(entryFile).diagnostics;
}

export function compile(entryFile: string, limits?: Limits, settings?: Settings): Findings & { program?: CProgram } {
  const { world, ...findings } = analyzeFile(entryFile, limits, settings);
  return { program: world && emitProgram(world), ...findings };
}

/** Every function instance, with the flow of each instruction that can run. */
export function dumpIr(entryFile: string): { text?: string; diagnostics: Diagnostic[] } {
  const { world, diagnostics } = analyzeFile(entryFile);
  const dumps = world?.instances.map((instance) => {
    const body = dumpBody(instance.body, (instruction) => {
      const flow = instance.flowOf(instruction);
      return flow === EMPTY ? undefined : describeFlow(flow);
    });
    return `function ${instance.function.name}#${instance.id}\n${body}`;
  });
  return { text: dumps?.join("\n\n"), diagnostics };
}
