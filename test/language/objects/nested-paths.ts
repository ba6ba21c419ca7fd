const root: Record<string, any> = {};
for (const path of ["a.b.c", "a.d", "e"]) {
  let at = root;
  const keys = path.split(".");
  for (const k of keys.slice(0, -1)) at = at[k] ??= {};
  at[keys.at(-1) as string] = path.length;
}
console.log(root);
