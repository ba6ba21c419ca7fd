const user = { name: "n", age: 3, tags: ["t"] };
const get = <T, K extends keyof T>(o: T, k: K) => o[k];
function set<T, K extends keyof T>(o: T, k: K, v: T[K]) {
  o[k] = v;
}
set(user, "age", 3.5);
for (const k of Object.keys(user) as (keyof typeof user)[]) console.log(get(user, k));
