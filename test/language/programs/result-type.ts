type Result<T, E> = { ok: true; value: T } | { ok: false; error: E };
const attempt = <T>(f: () => T): Result<T, string> => {
  try {
    return { ok: true, value: f() };
  } catch (e) {
    return { ok: false, error: (e as Error).name };
  }
};
const chain = <A, B, E>(r: Result<A, E>, f: (a: A) => Result<B, E>) => (r.ok ? f(r.value) : r);
for (const s of ["[1.25]", "{", "[]"])
  console.log(
    chain(
      attempt(() => JSON.parse(s) as number[]),
      (l) => attempt(() => l[0].toFixed(1)),
    ),
  );
