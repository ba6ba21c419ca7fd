import { type Arguments, Command, type SpawnOptions } from "./child/options.ts";
import { ChildProcess } from "./child/process.ts";

export { exec, execFile } from "./child/buffered.ts";
export { execFileSync, execSync, spawnSync } from "./child/synchronous.ts";
export { ChildProcess };

export function spawn(file: string, args?: Arguments, options?: SpawnOptions): ChildProcess {
  return new ChildProcess(new Command(file, args, options));
}
