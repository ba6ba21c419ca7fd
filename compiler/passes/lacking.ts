// Lists the places in packages that can run, and that use what tsc2c lacks.
import type { World } from "./flow/world.ts";

export function noteLacking({ instances, diagnostics }: World): void {
  for (const instance of instances) {
    if (instance.function.site.source.isLibrary) continue;
    for (const instruction of instance.liveInstructions())
      if (instruction.op === "const" && instruction.lacking) diagnostics.note(instruction.lacking);
  }
}
