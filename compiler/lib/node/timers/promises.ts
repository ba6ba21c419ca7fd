import { AbortError } from "../../events/abort.ts";
import { sleep, yieldToEvents } from "../../system/io.ts";

export async function setTimeout<T>(delay = 1, value?: T, options?: { signal?: AbortSignal }): Promise<T | undefined> {
  try {
    await sleep(delay, options?.signal);
  } catch (cause) {
    throw new AbortError(cause);
  }
  return value;
}

export async function setImmediate<T>(value?: T): Promise<T | undefined> {
  await yieldToEvents();
  return value;
}

export const scheduler = {
  wait: (delay: number, options?: { signal?: AbortSignal }): Promise<unknown> => setTimeout(delay, undefined, options),
  yield: (): Promise<unknown> => setImmediate(),
};
