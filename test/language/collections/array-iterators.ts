const a = ["x", "y"];
const it = a.values();
console.log([...a.entries()], it.next(), [...it], it.next());
