// The parts into which a flow falls when a property is used on it.
import {
  BIGINT,
  BOOLEAN,
  type Flow,
  HANDLE,
  join,
  keepObjects,
  may,
  NUMBER,
  ofObjects,
  only,
  STRING,
  without,
} from "./flow.ts";
import type { HeapObject } from "./heap.ts";

/** An object, or the flag of a kind of primitive. */
export type Receiver = HeapObject | number;

export function receiversOf(flow: Flow): readonly Receiver[] {
  const primitives = [STRING, NUMBER, BOOLEAN, BIGINT, HANDLE].filter((sort) => may(flow, sort));
  return primitives.length === 0 ? flow.objects : [...primitives, ...flow.objects];
}

/** The part of a flow that some of its receivers make up. */
export function flowOfReceivers(flow: Flow, receivers: readonly Receiver[]): Flow {
  let sorts = 0;
  const objects: HeapObject[] = [];
  for (const receiver of receivers) {
    if (typeof receiver === "number") sorts |= receiver;
    else objects.push(receiver);
  }
  return join(ofObjects(objects), only(flow, sorts));
}

export function withoutReceivers(flow: Flow, receivers: readonly Receiver[]): Flow {
  const { kinds, strings } = flowOfReceivers(flow, receivers);
  const removed = new Set(receivers);
  return keepObjects(without(flow, kinds | (strings.length > 0 ? STRING : 0)), (object) => !removed.has(object));
}
