import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { execa } from "execa";
import { cacheDirectory } from "../../bin/cache.js";
import { packageRoot } from "../../compiler/package-root.ts";
import { cleanEnvironment, scratchDirectory } from "./scratch.ts";

export interface RunOptions {
  /** Standard input, which is otherwise empty. */
  input?: string | Uint8Array;
  env?: Record<string, string | undefined>;
  /** A fresh scratch folder by default. */
  cwd?: string;
  /** Milliseconds until the command is killed. */
  timeout?: number;
}

export interface RunResult {
  stdout: string;
  stderr: string;
  /** Undefined when a signal ended the command. */
  status: number | undefined;
  signal: string | undefined;
}

export async function runCommand([file, ...args]: string[], options: RunOptions = {}): Promise<RunResult> {
  const result = await execa(file, args, {
    ...(options.input === undefined ? { stdin: "ignore" } : { input: options.input }),
    env: cleanEnvironment(options.env),
    extendEnv: false,
    cwd: options.cwd ?? scratchDirectory(),
    timeout: options.timeout ?? 540_000,
    killSignal: "SIGKILL",
    stripFinalNewline: false,
    reject: false,
  });
  if (result.exitCode === undefined && result.signal === undefined) throw new Error(result.shortMessage);
  return { stdout: result.stdout, stderr: result.stderr, status: result.exitCode, signal: result.signal };
}

export function runInNode(file: string, args: string[] = [], options: RunOptions = {}): Promise<RunResult> {
  const loader = pathToFileURL(createRequire(import.meta.url).resolve("tsx")).href;
  return runCommand([process.execPath, "--import", loader, file, ...args], options);
}

export function tsc2c(args: string[], options: RunOptions = {}): Promise<RunResult> {
  const env = { TSC2C_CACHE: cacheDirectory(packageRoot), TSC2C_LLVM: process.env.TSC2C_LLVM, ...options.env };
  return runCommand([process.execPath, join(packageRoot, "bin/tsc2c.js"), ...args], { ...options, env });
}
