const o: { a?: number; b: number; c: string | null } = { b: 0, c: "x" };
const get = () => {
  console.log("get");
  return o;
};
get().a ??= 1;
get().a ??= 2;
get().b ||= 3;
get().c &&= null;
console.log(o);
