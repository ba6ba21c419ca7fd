const record: Record<string, number> = { a: 1, b: 2, c: 3 };
for (const key in record) {
  delete record.b;
  console.log(key);
}
const items = ["x", "y", "z"];
for (const index in items) console.log(index, items.pop());
