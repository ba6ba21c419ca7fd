/**
 * @header ./driver.h
 * @source ./driver.c
 */
import type { CString, int } from "tsc2c:c";

declare function fuzz_next(): int;
declare function fuzz_copy_input(into: Uint8Array): void;
declare function fuzz_fail(reason: CString): void;
declare function fuzz_dns(): void;

export { fuzz_dns as readDnsReply };

export type Target = (bytes: Uint8Array) => Promise<void> | void;

/** Runs the target that FUZZ_TARGET names. Whatever escapes from it is a finding. */
export async function fuzz(targets: Record<string, Target>): Promise<void> {
  const target = targets[process.env.FUZZ_TARGET ?? ""];
  for (;;) {
    const bytes = new Uint8Array(fuzz_next());
    fuzz_copy_input(bytes);
    try {
      const pending = target(bytes);
      if (pending !== undefined) await pending;
    } catch (error) {
      fuzz_fail(`${error}`);
    }
  }
}

export function ensure(holds: boolean, claim: string): void {
  if (!holds) fuzz_fail(`it is not so that ${claim}`);
}

/** Lets a parser's refusal pass, but not the errors that the language throws at a mistake in the parser. */
export function allowRefusal(error: unknown): void {
  // docs/language.md lists this refusal of `URL`.
  if (error instanceof RangeError && error.message.startsWith("The international host name")) return;
  if (error instanceof TypeError || error instanceof RangeError || error instanceof ReferenceError) throw error;
}

export function textOf(bytes: Uint8Array): string {
  return new TextDecoder().decode(bytes);
}

/** The first line, and the rest: for targets that take two texts. */
export function splitFirstLine(text: string): [string, string] {
  const end = text.indexOf("\n");
  return end < 0 ? [text, ""] : [text.slice(0, end), text.slice(end + 1)];
}
