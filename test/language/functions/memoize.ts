function memoize<K, V>(f: (key: K) => V) {
  const seen = new Map<K, V>();
  return (key: K) => {
    if (!seen.has(key)) seen.set(key, f(key));
    return seen.get(key) as V;
  };
}
const fib: (n: number) => number = memoize((n: number) => (n < 2 ? n : fib(n - 1) + fib(n - 2)));
console.log(fib(60), memoize((s: string) => s.toUpperCase())("a"));
