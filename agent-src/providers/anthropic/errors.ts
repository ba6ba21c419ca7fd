import type { Response } from "tsc2c:http";
import { isRecord } from "../../schema/validate.ts";
import { oneLine } from "../../text/format.ts";
import { parseJson } from "../../text/json.ts";
import { ProviderError, type Remedy } from "../provider.ts";
import { deservesRetry, retryAfterMs } from "../service.ts";
import type { WireError } from "./wire.ts";

function remedyFor(response: Response, message: string, code: string): Remedy {
  if (code === "enforced_spend_limit_reached") return "none";
  if (deservesRetry(response)) return "retry";
  if (response.status === 413) return "compact";
  if (response.status !== 400) return "none";
  if (/too long|context (window|limit)/i.test(message)) return "compact";
  if (/signature|thinking.{0,40}block/i.test(message)) return "drop_thinking";
  return /\bimage/i.test(message) ? "drop_images" : "none";
}

function adviceFor(status: number): string {
  if (status === 401) return " Check ANTHROPIC_API_KEY.";
  if (status === 404) return " Check the model's name and ANTHROPIC_BASE_URL.";
  return status >= 300 && status < 400 ? " Redirects are not followed: set ANTHROPIC_BASE_URL to the new address." : "";
}

export function refusalOf(response: Response, body: string): ProviderError {
  const document = parseJson(body);
  const error: WireError = isRecord(document) && isRecord(document.error) ? document.error : {};
  // A proxy answers in HTML.
  const words = typeof error.message === "string" ? error.message : body.slice(0, 4000).replace(/<[^<>]*>/g, " ");
  const said = oneLine(words, 400).replace(/\.$/, "") || response.statusText;
  const kind = error.type === undefined ? "" : ` (${error.type})`;
  return new ProviderError(
    `The service answered ${response.status}${kind}: ${said}.${adviceFor(response.status)}`,
    remedyFor(response, said, error.details?.error_code ?? ""),
    response.status,
    retryAfterMs(response),
  );
}

/** An error that came in the stream, after a status of 200. */
export function streamErrorOf(error: WireError): ProviderError {
  const type = error.type ?? "api_error";
  const passes = ["overloaded_error", "api_error", "timeout_error", "rate_limit_error"].includes(type);
  return new ProviderError(`The reply broke off (${type}): ${error.message ?? ""}`, passes ? "retry" : "none");
}
