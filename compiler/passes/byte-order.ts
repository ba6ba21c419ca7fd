// Finds the typed arrays whose byte order a program can observe. These keep their elements little-endian on every
// machine, as the code that looks at them expects. All others keep the machine's own order, and its speed.
//
// A typed array shares its bytes only through a buffer, and the analysis has an object for each place that makes a
// buffer or an array. Arrays that may refer to a common object form a group. The order shows if a group has elements of
// two widths. A DataView counts through the Uint8Array that it keeps. A flow may name a family's representative in place
// of any member, so the two are in one group.
import { VIEW_SIZES } from "../lib/constants.ts";
import { memoize } from "../memoize.ts";
import { viewTypeOf } from "./flow/elements.ts";
import type { HeapObject } from "./flow/heap.ts";

export const elementWidth = (view: HeapObject): number => VIEW_SIZES[viewTypeOf(view)];

export function littleEndianViews(objects: HeapObject[]): Set<HeapObject> {
  const views = objects.filter(({ isView }) => isView);
  const neighbours = new Map<HeapObject, HeapObject[]>();
  const neighboursOf = (object: HeapObject): HeapObject[] => memoize(neighbours, object, () => []);
  const connect = (one: HeapObject, other: HeapObject): void => {
    neighboursOf(one).push(other);
    neighboursOf(other).push(one);
  };
  for (const view of views)
    for (const held of [...view.fields.values()].flatMap(({ flow }) => flow.objects)) connect(view, held);
  for (const object of objects) if (object.family) connect(object, object.family.representative);
  const observed = new Set<HeapObject>();
  const grouped = new Set<HeapObject>();
  for (const first of views) {
    if (grouped.has(first)) continue;
    const group = new Set([first]);
    for (const member of group) for (const neighbour of neighboursOf(member)) group.add(neighbour);
    const members = [...group].filter(({ isView }) => isView);
    const isMixed = new Set(members.map(elementWidth)).size > 1;
    for (const member of members) {
      grouped.add(member);
      if (isMixed && elementWidth(member) > 1) observed.add(member);
    }
  }
  return observed;
}
