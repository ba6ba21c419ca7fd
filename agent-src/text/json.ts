import { redact } from "../config/keys.ts";

/**
 * JSON that is fit to store, send or print: it holds no key and only valid Unicode. A byte of a file name that is
 * not UTF-8 is spelled `\x8E`, which the file tools read back.
 */
export function encodeJson(value: unknown): string {
  const json = redact(JSON.stringify(value));
  // JSON.stringify escapes a surrogate only when it is alone.
  if (!json.includes("\\ud")) return json;
  return json.replace(/\\(?:\\|ud[89a-f]..)/g, (sequence: string): string => {
    if (sequence === "\\\\") return sequence;
    return sequence >= "\\udc80" && sequence <= "\\udcff" ? `\\\\x${sequence.slice(4).toUpperCase()}` : "\ufffd";
  });
}

/** Undefined when the text is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
