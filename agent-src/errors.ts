/** What went wrong, in words for the user or the model. */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The `code` of a system error, such as ENOENT. */
export function codeOf(error: unknown): string | undefined {
  // An abort's code is a number.
  const code = error instanceof Error ? (error as { code?: unknown }).code : undefined;
  return typeof code === "string" ? code : undefined;
}

/** A fault in the command line, the settings or the environment. It ends the program with status 2. */
export class UsageError extends Error {}
