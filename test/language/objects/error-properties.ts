const plain = new Error("plain");
const caused = new RangeError("outer", { cause: 5 });
console.log("cause" in plain, "cause" in caused, "cause" in { cause: undefined }, "cause" in {});
console.log(Object.getOwnPropertyNames(caused), Object.hasOwn(plain, "message"), Object.hasOwn(plain, "name"));
console.log(JSON.stringify(caused, Object.getOwnPropertyNames(caused)));

const read = (source: object, keys: string) => keys.split(" ").map((key) => (source as Record<string, unknown>)[key]);
console.log(read(caused, "name message cause other"), read(new URL("http://host:81/a"), "port pathname"));
