// What `Object.groupBy` and `Map.groupBy` share.
import { callable } from "../core/checks.ts";
import { pushElement } from "../intrinsics.ts";

export function grouped<T, K, G>(
  items: Iterable<T>,
  keyOf: (item: T, index: number) => K,
  convert: (key: K) => G,
): Map<G, T[]> {
  const groups = new Map<G, T[]>();
  let index = 0;
  callable(keyOf);
  for (const item of items) {
    const key = convert(keyOf(item, index++));
    const group = groups.get(key);
    if (group === undefined) groups.set(key, [item]);
    else pushElement(group, item);
  }
  return groups;
}
