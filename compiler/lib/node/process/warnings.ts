import { nextTick } from "../../core/microtasks.ts";
import { ts_write_stderr } from "../../core/native.ts";
import { ts_process_id, ts_process_setting } from "../../system/native/process.ts";
import { wrongType } from "../util/arguments.ts";
import { emit } from "./events.ts";

type Warning = Error & { code?: string; detail?: string };

interface WarningOptions {
  type?: string;
  code?: string;
  detail?: string;
}

export let noDeprecation: boolean | undefined;
export let throwDeprecation: boolean | undefined;
let isPrinted = true;

/** In Node a listener prints the warnings, and programs silence them by removing it. */
export function stopPrintingWarnings(): void {
  isPrinted = false;
}

function makeWarning(message: string, { type, code, detail }: WarningOptions): Warning {
  const warning: Warning = new Error(message);
  warning.name = type || "Warning";
  if (typeof code === "string") warning.code = code;
  if (typeof detail === "string") warning.detail = detail;
  return warning;
}

function deliver(warning: Warning): void {
  if (throwDeprecation && warning.name === "DeprecationWarning") throw warning;
  if (isPrinted && ts_process_setting("NODE_NO_WARNINGS") !== "1") {
    const { code, detail } = warning;
    const heading = `(node:${ts_process_id(false)}) ${code ? `[${code}] ` : ""}${warning}\n`;
    ts_write_stderr(typeof detail === "string" ? `${heading}${detail}\n` : heading);
  }
  emit("warning", warning);
}

export function emitWarning(given: string | Error, second?: string | WarningOptions, code?: string): void {
  if (typeof given !== "string" && !(given instanceof Error))
    throw wrongType("warning", "of type string or an instance of Error", given);
  const options = typeof second === "object" ? second : { type: typeof second === "string" ? second : undefined, code };
  const warning = typeof given === "string" ? makeWarning(given, options) : given;
  if (!noDeprecation || warning.name !== "DeprecationWarning") nextTick(() => deliver(warning));
}
