interface Table<K, V> {
  get(key: K): V | undefined;
  set(key: K, value: V): unknown;
}

export function memoize<K, V>(table: Table<K, V>, key: K, make: () => V): V {
  let value = table.get(key);
  if (value === undefined) {
    value = make();
    table.set(key, value);
  }
  return value;
}

/** A function that computes its result on the first call. */
export function once<V>(make: () => V): () => V {
  let result: { value: V } | undefined;
  return () => {
    result ??= { value: make() };
    return result.value;
  };
}
