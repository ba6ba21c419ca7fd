// `tsc2c debug`: starts gdb or lldb on a debug build, with the script that shows its values.
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { installAdvice } from "../link/apt.ts";
import { installedVersions } from "../link/llvm.ts";
import { BuildError, findProgram } from "../link/tools.ts";
import { packageRoot } from "../package-root.ts";

const SCRIPT = join(packageRoot, "targets/debugger/tsc2c.py");

export interface DebuggerOptions {
  gdb?: boolean;
  lldb?: boolean;
  /** Commands to run, after which the debugger ends. */
  command?: string[];
}

/** gdb loads a script of this name by itself, from a folder that it has been told to trust. */
export function putScriptBeside(executable: string): void {
  copyFileSync(SCRIPT, `${executable}-gdb.py`);
}

/** Returns what gives the command line for an executable and its arguments. */
export function findDebugger({ gdb, lldb, command = [] }: DebuggerOptions): (program: string[]) => string[] {
  if (gdb && lldb) throw new BuildError("--gdb and --lldb cannot be used together");
  const gdbPath = lldb ? undefined : findProgram("gdb");
  const lldbPath = gdb ? undefined : (findProgram("lldb") ?? installedVersions("lldb")[0]);
  const batch = command.length > 0 ? ["--batch"] : [];
  const each = (flag: string, commands: string[]): string[] => commands.flatMap((text) => [flag, text]);
  if (lldbPath && (!gdbPath || process.platform === "darwin")) {
    const setUp = [
      "script import sys; sys.dont_write_bytecode = True",
      `command script import ${JSON.stringify(SCRIPT)}`,
    ];
    return (program) => [lldbPath, ...batch, ...each("-O", setUp), ...each("-o", command), "--", ...program];
  }
  if (gdbPath) {
    const setUp = ["-iex", "set auto-load python-scripts off", "-x", SCRIPT];
    return (program) => [gdbPath, "--quiet", ...batch, ...setUp, ...each("-ex", command), "--args", ...program];
  }
  const wanted = lldb ? "lldb" : "gdb";
  const install = process.platform === "darwin" ? "xcode-select --install" : installAdvice([wanted]);
  throw new BuildError(
    gdb || lldb ? `${wanted} is not installed` : "no debugger is installed",
    `Install it: ${install}`,
  );
}
