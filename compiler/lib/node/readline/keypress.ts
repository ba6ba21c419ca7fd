import type { EventEmitter } from "../../events/emitter.ts";
import { Timeout } from "../../events/loop.ts";
import { getSlot, setSlot } from "../../intrinsics.ts";
import { StringDecoder } from "../string_decoder.ts";
import { ESCAPE, firstKey } from "./keys.ts";

/** How long to wait for the rest of a sequence before its first character counts as the Escape key. */
const ESCAPE_TIMEOUT = 500;
/** No key is longer. */
const LONGEST_KEY = 10;

/** The stream is read only while something listens for "keypress". */
export function emitKeypressEvents(stream: EventEmitter, options?: { escapeCodeTimeout?: number }): void {
  if (getSlot(stream, "emitsKeys") === true) return;
  setSlot(stream, "emitsKeys", true);
  const decoder = new StringDecoder();
  let pending = "";
  let timer: Timeout | undefined;
  const announce = (text: string, isComplete: boolean): void => {
    pending = "";
    for (let at = 0; at < text.length; ) {
      const key = firstKey(text.slice(at, at + LONGEST_KEY), isComplete);
      if (key === undefined) {
        pending = text.slice(at);
        if (pending.endsWith(ESCAPE))
          timer = new Timeout(() => announce(pending, true), options?.escapeCodeTimeout ?? ESCAPE_TIMEOUT);
        return;
      }
      at += key.sequence.length;
      stream.emit("keypress", key.sequence.startsWith(ESCAPE) ? undefined : key.sequence, key);
    }
  };
  const onData = (chunk: Uint8Array | string): void => {
    timer?.close();
    if (stream.listenerCount("keypress") > 0) announce(pending + decoder.write(chunk), false);
    else stream.off("data", onData).on("newListener", onNewListener);
  };
  const onNewListener = (name: string): void => {
    if (name === "keypress") stream.off("newListener", onNewListener).on("data", onData);
  };
  if (stream.listenerCount("keypress") > 0) stream.on("data", onData);
  else stream.on("newListener", onNewListener);
}
