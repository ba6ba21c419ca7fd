const p = new URLSearchParams("?b=1&a=x+y&b=%E2%82%AC&flag");
console.log(p, p.getAll("b"), p.get("none"), p.has("flag"));
p.set("b", "2");
p.delete("flag");
p.sort();
console.log(`${p}`, [...p], `${new URLSearchParams({ k: "~*" })}`, `${new URLSearchParams([["a", "b"]])}`);
