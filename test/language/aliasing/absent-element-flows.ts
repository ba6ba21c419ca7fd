const names = ["a"];
const flags = [true];
const objects = [{ n: 1 }];
const kept = [names[1], names[0]];
const pass = (s: string) => s;
console.log(kept, pass(names[2]), flags[1], !flags[3], objects[1], typeof objects[2], { v: names[5] });
