function f({ size = 1, tags: [first] = ["none"] }: { size?: number; tags?: string[] } = {}) {
  return `${size}${first}`;
}
console.log(f(), f({ size: 2 }), f({ tags: ["t"] }));
for (const [k, { n }] of Object.entries({ a: { n: 1 } })) console.log(k, n);
