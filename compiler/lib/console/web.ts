// The web's classes keep what they hold out of sight, and print a summary of it.

import { AbortSignal } from "../events/abort.ts";
import { Event, EventTarget } from "../events/target.ts";
import { Blob, File } from "../net/http/blob.ts";
import { FormData } from "../net/http/form-data.ts";
import { Headers, joinValues } from "../net/http/headers.ts";
import { Request } from "../net/http/request.ts";
import { Response } from "../net/http/response.ts";

function headersSummary(headers: Headers): object {
  const summary: Record<string, string> = {};
  for (const [name, values] of headers.fields) summary[name] = joinValues(name, values);
  return summary;
}

function formSummary(form: FormData): object {
  const summary: Record<string, unknown> = {};
  for (const name of form.keys()) {
    const values = form.getAll(name);
    summary[name] = values.length === 1 ? values[0] : values;
  }
  return summary;
}

function requestSummary(request: Request): object {
  const { method, url, headers, destination, referrer, referrerPolicy, mode, credentials, cache, redirect } = request;
  const { integrity, keepalive, isReloadNavigation, isHistoryNavigation, signal } = request;
  const first = { method, url, headers, destination, referrer, referrerPolicy, mode, credentials, cache, redirect };
  return { ...first, integrity, keepalive, isReloadNavigation, isHistoryNavigation, signal };
}

/** Undefined for an object of any other class. */
export function summaryOf(value: object): object | undefined {
  if (value instanceof Headers) return headersSummary(value);
  if (value instanceof FormData) return formSummary(value);
  if (value instanceof Request) return requestSummary(value);
  if (value instanceof AbortSignal) return { aborted: value.aborted };
  if (value instanceof EventTarget) return {};
  if (value instanceof File)
    return { size: value.size, type: value.type, name: value.name, lastModified: value.lastModified };
  if (value instanceof Blob) return { size: value.size, type: value.type };
  if (value instanceof Event) {
    const { type, defaultPrevented, cancelable, timeStamp } = value;
    return { type, defaultPrevented, cancelable, timeStamp };
  }
  if (!(value instanceof Response)) return undefined;
  const { status, statusText, headers, body, bodyUsed, ok, redirected, type, url } = value;
  return { status, statusText, headers, body, bodyUsed, ok, redirected, type, url };
}
