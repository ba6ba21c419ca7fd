// The options and errors that node:child_process's calls share.

import type { Environment } from "../../system/environment.ts";
import { SystemError } from "../../system/errors.ts";
import { type Buffer, bufferOver } from "../buffer.ts";
import { decodeText } from "../encodings.ts";
import { type PathLike, pathOf } from "../fs/path-like.ts";
import { refuseOption } from "../unsupported-option.ts";
import type { ChildOptions, Stdio } from "./launch.ts";

export const DEFAULT_MAX_BUFFER = 1024 * 1024;

type StdioChoice = string | number | { fd: number } | null | undefined;

export interface SpawnOptions {
  cwd?: PathLike;
  env?: Environment;
  stdio?: string | readonly StdioChoice[];
  shell?: boolean | string;
  detached?: boolean;
  timeout?: number;
  killSignal?: string | number;
  signal?: AbortSignal;
  input?: string | Uint8Array;
  encoding?: string | null;
  maxBuffer?: number;
  argv0?: string;
  uid?: number;
  gid?: number;
}

export type Arguments = readonly string[] | SpawnOptions | undefined;

function stdioOf(choice: StdioChoice): Stdio {
  if (typeof choice === "number" || choice === "pipe" || choice === "ignore" || choice === "inherit") return choice;
  if (choice === undefined || choice === null) return "pipe";
  if (typeof choice === "object" && typeof choice.fd === "number") return choice.fd;
  throw new TypeError('stdio must be "pipe", "ignore", "inherit", a descriptor or one of the standard streams.');
}

/** A call's arguments, whichever of them were left out. */
export class Command {
  readonly file: string;
  readonly args: readonly string[];
  readonly options: SpawnOptions;
  /** As error messages show it. */
  readonly line: string;

  constructor(file: string, second: Arguments, third: SpawnOptions | undefined, needsShell = false) {
    const args: readonly string[] = Array.isArray(second) ? second : [];
    this.options = (Array.isArray(second) ? third : ((second as SpawnOptions | undefined) ?? third)) ?? {};
    refuseOption("argv0", this.options.argv0);
    refuseOption("uid", this.options.uid);
    refuseOption("gid", this.options.gid);
    this.line = [file, ...args].join(" ");
    const shell = this.options.shell || needsShell;
    this.file = typeof shell === "string" ? shell : shell ? "/bin/sh" : file;
    this.args = shell ? ["-c", this.line] : args;
  }

  childOptions(): ChildOptions {
    const { cwd, env, stdio = "pipe", detached } = this.options;
    return {
      cwd: cwd === undefined ? undefined : pathOf(cwd),
      env,
      stdio: typeof stdio === "string" ? [stdioOf(stdio), stdioOf(stdio), stdioOf(stdio)] : stdio.map(stdioOf),
      isolation: detached ? "session" : undefined,
    };
  }

  /** Rewords a failure to start as Node does. Anything else is a mistake in the call, and is thrown. */
  startFailure(thrown: unknown, call: string): SystemError {
    if (!(thrown instanceof SystemError)) throw thrown;
    thrown.syscall = `${call} ${this.file}`;
    thrown.message = `${thrown.syscall} ${thrown.code}`;
    return thrown;
  }
}

export type Output = string | Buffer;

export function outputOf(bytes: Uint8Array, encoding: string | null | undefined): Output {
  return typeof encoding === "string" && encoding !== "buffer" ? decodeText(bytes, encoding) : bufferOver(bytes);
}

/** @name Error */
export class CommandError extends Error {
  /** @enumerable */
  code: number | string | null | undefined;
  /** @enumerable */
  status: number | null = null;
  /** @enumerable */
  signal: string | null = null;
  killed = false;
  cmd = "";
  stdout: Output | null = null;
  stderr: Output | null = null;
}
