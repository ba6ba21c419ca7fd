class Base {
  constructor(settings?: object) {
    Object.assign(this, settings);
  }
}
class Celsius extends Base {
  declare kelvin: number;
  set degrees(value: number) {
    console.log("set", value);
    this.kelvin = value + 273;
  }
  get isCold() {
    return this.kelvin < 273;
  }
}
console.log(new Celsius({ first: 1, degrees: 20, last: 2 }), new Celsius(), new Base({ degrees: 1 }));
console.log(Object.assign(new Celsius(), null as unknown, JSON.parse('{"degrees":-3}'), { note: "x" }).isCold);
try {
  Object.assign(new Celsius(), { isCold: true });
} catch (error) {
  console.log((error as Error).name);
}

console.log(Object.assign(new URL("http://host/a"), { pathname: "/b", hash: "c" }).href);
const revived = Object.assign(new Error("old"), JSON.parse('{"message":"new","name":"Remote","code":7}'));
console.log(revived.message, revived.name, revived.code, `${revived}`);
