// Keys come from the environment and go nowhere but into the headers of their own service.

import { UsageError } from "../errors.ts";

const KEY_VARIABLES = ["ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "OPENAI_API_KEY", "BRAVE_API_KEY"];
/** Anything shorter is a placeholder for a local server, and hiding it would garble ordinary text. */
const MIN_SECRET_LENGTH = 8;
const PLACEHOLDER = /^(lm-?studio|not[-_]?(needed|required|used)|(sk-)?no-key-\w+|placeholder|anything|whatever)$/i;
/** A key shorter than this, or without a digit, may be words that also stand in other values. */
const MIN_RANDOM_LENGTH = 20;
/** Kept from children too, but not redacted: a password may be an ordinary word. */
export const PASSWORD_VARIABLE = "CODEOSX_EXPORT_PASSWORD";
export const REDACTED = "[redacted key]";

let knownSecrets: string[] | undefined;

export function secrets(): string[] {
  knownSecrets ??= KEY_VARIABLES.map((name) => (process.env[name] ?? "").trim()).filter(
    (key) => key.length >= MIN_SECRET_LENGTH && !PLACEHOLDER.test(key),
  );
  return knownSecrets;
}

export function redact(text: string): string {
  let clean = text;
  for (const secret of secrets()) if (clean.includes(secret)) clean = clean.replaceAll(secret, REDACTED);
  return clean;
}

export function requireKey(variable: string): string {
  const key = (process.env[variable] ?? "").trim();
  if (key === "") {
    throw new UsageError(
      `${variable} is not set. In tcsh, type: setenv ${variable} YOUR-KEY\nIn bash or zsh: export ${variable}=YOUR-KEY`,
    );
  }
  if (/[^!-~]|["']/.test(key)) {
    throw new UsageError(`${variable} is malformed: it holds a space, quote, line break or non-ASCII character.`);
  }
  return key;
}

function isCopyOfKey(name: string, value: string): boolean {
  const isRandom = (key: string): boolean =>
    key.length >= MIN_RANDOM_LENGTH && /\d/.test(key) && !name.endsWith("PATH");
  return secrets().some(
    (key) => value.includes(key) && (isRandom(key) || /key|token|secret|auth|pass|header/i.test(name)),
  );
}

/** Our environment without the keys, under whatever name they appear. */
export function childEnvironment(): Record<string, string> {
  const environment: Record<string, string> = {};
  for (const name of Object.keys(process.env)) {
    const value = name === PASSWORD_VARIABLE ? undefined : process.env[name];
    if (value !== undefined && !KEY_VARIABLES.includes(name) && !isCopyOfKey(name, value)) environment[name] = value;
  }
  return environment;
}

/** The model sees a mark in place of a key, and may copy it to where the key belongs. */
export function refuseNewMark(text: string, earlier: string): void {
  if (text.includes(REDACTED) && text.split(REDACTED).length > earlier.split(REDACTED).length) {
    throw new Error(
      `Refused: ${REDACTED} only stands for a key that you may not see, and must not be saved or sent in its place. ` +
        "Leave such a line alone with edit_file, or ask the user to fill the key in.",
    );
  }
}
