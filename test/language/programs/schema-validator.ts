type Check<T> = (v: unknown, path: string) => T;
const of =
  <T>(type: string): Check<T> =>
  (v, path) => {
    if (typeof v !== type) throw new Error(`${path} is not a ${type}`);
    return v as T;
  };
const list =
  <T>(item: Check<T>): Check<T[]> =>
  (v, path) =>
    (v as unknown[]).map((x, i) => item(x, `${path}[${i}]`));
const record =
  <T>(shape: { [K in keyof T]: Check<T[K]> }): Check<T> =>
  (v, path) => {
    const out = {} as T;
    for (const k in shape) out[k] = shape[k]((v as T)[k], `${path}.${k}`);
    return out;
  };
const user = record({ name: of<string>("string"), scores: list(of<number>("number")) });
for (const s of ['{"scores":[1,2.5],"name":"n","x":0}', '{"name":"n","scores":[1,"2"]}']) {
  try {
    const u = user(JSON.parse(s), "$");
    console.log(u, u.scores[1] * 2);
  } catch (e) {
    console.log(`${e}`);
  }
}
