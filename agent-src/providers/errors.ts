// What a service's errors mean. The providers' bodies are alike enough for one reader.

import type { Response } from "tsc2c:http";
import { isRecord } from "../schema/validate.ts";
import { oneLine } from "../text/format.ts";
import { parseJson } from "../text/json.ts";
import { ProviderError, type Remedy } from "./provider.ts";
import { deservesRetry, type Refusal, retryAfterMs } from "./service.ts";

/** The parts of an error, each "" if it is missing. Some servers do not nest it, and some give a bare string. */
export function errorIn(document: unknown): { type: string; code: string; message: string } {
  // Gemini puts its error in a list.
  if (Array.isArray(document)) return errorIn(document.at(0));
  const error = isRecord(document) ? (document.error ?? document) : document;
  if (!isRecord(error)) return { type: "", code: "", message: typeof error === "string" ? error : "" };
  const code = isRecord(error.details) ? error.details.error_code : error.code;
  const message = String(error.message ?? "");
  // OpenAI may name the field at fault here alone.
  const field =
    typeof error.param === "string" && message !== "" && !message.includes(error.param) ? `${error.param}: ` : "";
  return { type: String(error.type ?? ""), code: String(code ?? ""), message: field + message };
}

/** The error for a stream that is garbled or stops short, which another attempt may cure. */
export function brokenStream(fault: "event" | "call" | "end"): ProviderError {
  if (fault === "end") return new ProviderError("The service's answer ended before the reply did.", "retry");
  const sent = fault === "event" ? "an event that is not JSON" : "a call whose input is not whole";
  return new ProviderError(`The service sent ${sent}.`, "retry");
}

/** The error for a reply that ended in a way that is not known to leave it whole. */
export function strangeFinish(reason: string): ProviderError {
  const how = reason === "" ? "without saying why" : `with the reason "${oneLine(reason, 60)}"`;
  return new ProviderError(`The reply ended ${how}, so it may not be whole.`, "retry");
}

/** Each server has its own words for a prompt that does not fit. */
const OVERFLOW =
  /(prompt|input) (is )?too (long|large)|context.(window|limit|length|size)|max(imum)?.(prompt|model|allowed input).len|input token count|max_new_tokens|reduce the length|model token limit/i;

/** The size of the model's context, if the refusal of a prompt gives it. Otherwise 0. */
export function statedContext({ message }: ProviderError): number {
  // The type of the error comes first, and may be followed by the size of the prompt.
  const words = message.replace(/^[^:]*\): /, "").replace(/(\d),(\d)/g, "$1$2");
  const size = /(?:>|<=) ?(\d{4,})/.exec(words) ?? /(?:context|maximum|model.len)\D{0,40}(\d{4,})/i.exec(words);
  return Number(size?.[1] ?? 0);
}

/** Whether a refusal counts the room for the reply against the context. */
export function blamesOutput({ message }: ProviderError): boolean {
  return /completion|output|max_(new_)?tokens/i.test(message);
}

/** What to do about a request that was refused in these words. */
export function remedyIn(words: string): Remedy {
  if (OVERFLOW.test(words)) return "compact";
  if (/signature|thinking.{0,40}block|encrypted.content|type 'reasoning'/i.test(words)) return "drop_thinking";
  return /(\b|_)image/i.test(words) ? "drop_images" : "none";
}

function remedyFor(response: Response, message: string, code: string): Remedy {
  if (code === "enforced_spend_limit_reached" || code === "insufficient_quota") return "none";
  // llama.cpp has reported a prompt that does not fit as its own fault.
  if (response.status === 500 && /context size/.test(message)) return "compact";
  if (deservesRetry(response)) return "retry";
  if (response.status === 413) return "compact";
  return response.status === 400 || response.status === 422 ? remedyIn(`${code} ${message}`) : "none";
}

function adviceFor(status: number, prefix: string): string {
  if (status === 401) return ` Check ${prefix}_API_KEY.`;
  if (status === 404) return ` Check the model's name and ${prefix}_BASE_URL.`;
  return status >= 300 && status < 400 ? ` Redirects are not followed: set ${prefix}_BASE_URL to the new address.` : "";
}

/** `prefix` starts the names of the service's environment variables. */
export function refusalFor(prefix: string): Refusal {
  return (response, body) => {
    const { type, code, message } = errorIn(parseJson(body));
    // A proxy answers in HTML.
    const words = message || body.slice(0, 4000).replace(/<[^<>]*>/g, " ");
    const said = oneLine(words, 400).replace(/\.$/, "") || response.statusText;
    return new ProviderError(
      `The service answered ${response.status}${type && ` (${type})`}: ${said}.${adviceFor(response.status, prefix)}`,
      remedyFor(response, said, code),
      response.status,
      retryAfterMs(response),
    );
  };
}
