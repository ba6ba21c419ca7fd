const t = <T>(name: string, v: T) => {
  console.log(name);
  return v;
};
const o: Record<string, number> = {};
[t("target", o)[t("key", "k")], o.d = t("default", 2)] = t("source", [1, undefined] as [number, number?]);
console.log(o);
