const full = { id: 1, name: "a", extra: true };
const part: { name: string } = full;
part.name = "b";
console.log(full, part === full, part, JSON.stringify(part));
