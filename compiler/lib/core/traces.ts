// Stack traces. One is captured as a few bytes for each frame, and only spelled out when something reads it.

import { MAX_TRACE_FRAMES, TRACE_FRAME_SIZE } from "../constants.ts";
import { hasTraces } from "../intrinsics.ts";
import { ts_capture_trace, ts_trace_frame } from "./native.ts";

export const FRAME_PREFIX = "\n    at ";

export function captureTrace(limit: unknown): string {
  if (!hasTraces() || typeof limit !== "number" || !(limit > 0)) return "";
  return ts_capture_trace(limit < MAX_TRACE_FRAMES ? limit : MAX_TRACE_FRAMES);
}

/** Starts at the caller of the innermost function of that name, if there is one. */
export function captureTraceOutside(name: unknown, limit: unknown): string {
  if (!hasTraces() || typeof limit !== "number" || !(limit > 0) || name === "") return captureTrace(limit);
  const trace = ts_capture_trace(MAX_TRACE_FRAMES);
  let start = 0;
  for (let index = 0; start === 0 && index * TRACE_FRAME_SIZE < trace.length; index++) {
    const site = new CallSite(ts_trace_frame(trace, index));
    if (site.getFunctionName() === name) start = index + 1;
  }
  return trace.slice(start * TRACE_FRAME_SIZE, (start + Math.floor(limit)) * TRACE_FRAME_SIZE);
}

export function framesIn(trace: string): string[] {
  const frames: string[] = [];
  if (hasTraces())
    for (let index = 0; index * TRACE_FRAME_SIZE < trace.length; index++) frames.push(ts_trace_frame(trace, index));
  return frames;
}

/** Packages take their caller's site without a test, so a build without traces has blank ones for them. */
export function sitesIn(trace: string, limit: number): CallSite[] {
  const sites = framesIn(trace).map((frame) => new CallSite(frame));
  if (!hasTraces()) while (sites.length < limit && sites.length < MAX_TRACE_FRAMES) sites.push(new CallSite(""));
  return sites;
}

/** A frame as `Error.prepareStackTrace` gets it. */
export class CallSite {
  private readonly text: string;
  private readonly title: string;
  private readonly file: string;
  private readonly line: number;

  constructor(text: string) {
    const opening = text.endsWith(")") ? text.indexOf(" (") : -1;
    const place = opening < 0 ? text : text.slice(opening + 2, -1);
    const colon = place.lastIndexOf(":");
    let line = 0;
    for (let index = colon + 1; colon >= 0 && index < place.length; index++)
      line = line * 10 + place.charCodeAt(index) - 48;
    this.text = text;
    this.title = opening < 0 ? "" : text.slice(0, opening);
    this.file = colon < 0 ? place : place.slice(0, colon);
    this.line = line;
  }

  getFunctionName(): string | null {
    return this.title.slice(this.isConstructor() ? "new ".length : this.title.indexOf(".") + 1) || null;
  }

  getTypeName(): string | null {
    return this.title.includes(".") ? this.title.slice(0, this.title.indexOf(".")) : null;
  }

  getMethodName(): string | null {
    return this.title.includes(".") ? this.getFunctionName() : null;
  }

  getFileName(): string {
    return this.file;
  }

  getScriptNameOrSourceURL(): string {
    return this.file;
  }

  getLineNumber(): number | null {
    return this.line || null;
  }

  getColumnNumber(): null {
    return null;
  }

  getThis(): undefined {
    return undefined;
  }

  getFunction(): undefined {
    return undefined;
  }

  getEvalOrigin(): undefined {
    return undefined;
  }

  isConstructor(): boolean {
    return this.title.startsWith("new ");
  }

  isToplevel(): boolean {
    return !this.isConstructor() && !this.title.includes(".");
  }

  isEval(): boolean {
    return false;
  }

  isNative(): boolean {
    return false;
  }

  isAsync(): boolean {
    return false;
  }

  toString(): string {
    return this.text;
  }
}
