// One access that meets primitives, and more kinds of object than the analysis lists.
const described = Object.defineProperty({}, "toString", { get: () => () => "described" });
const issues: any[] = [{ limit: 2 }, { limit: true }, { limit: "text" }, { limit: [1] }, { limit: described }];
issues.push({ limit: new Date(0).getTime() / 2 + 0.5 }, { limit: /a/ }, { limit: Object.create(described) });
for (const issue of issues) {
  const copy = Object.defineProperties({}, Object.getOwnPropertyDescriptors(issue)) as any;
  console.log(copy.limit.toString(), copy.limit.constructor.name, copy.limit.absent);
}
