// Keys come from the environment and go nowhere but into the headers of their own service.

import { UsageError } from "../errors.ts";

const KEY_VARIABLES = ["ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "OPENAI_API_KEY", "BRAVE_API_KEY"];
/** Anything shorter is a placeholder for a local server, and hiding it would garble ordinary text. */
const MIN_SECRET_LENGTH = 8;
/** Kept from children too, but not redacted: a password may be an ordinary word. */
export const PASSWORD_VARIABLE = "CODEOSX_EXPORT_PASSWORD";
export const REDACTED = "[redacted key]";

let knownSecrets: string[] | undefined;

export function secrets(): string[] {
  knownSecrets ??= KEY_VARIABLES.map((name) => (process.env[name] ?? "").trim()).filter(
    (key) => key.length >= MIN_SECRET_LENGTH,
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

/** Our environment without the keys, under whatever name they appear. */
export function childEnvironment(): Record<string, string> {
  const environment: Record<string, string> = {};
  for (const name of Object.keys(process.env)) {
    const value = name === PASSWORD_VARIABLE ? undefined : process.env[name];
    if (value !== undefined && !KEY_VARIABLES.includes(name) && redact(value) === value) environment[name] = value;
  }
  return environment;
}
