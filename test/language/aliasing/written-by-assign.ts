const target = { n: 1, flag: true };
Object.assign(target, JSON.parse('{"n":2.5,"flag":false,"more":[]}'));
console.log(target.n * 2, target.flag, target);

console.log(Object.assign([1, 2], { 0: "first", 3: "past", note: true }), Object.assign(new Uint8Array(2), { 1: 7 }));
