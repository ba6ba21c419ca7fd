class Config {
  a?: number;
  b: string | undefined;
  c!: boolean;
  declare d: number;
}
const c = new Config();
console.log(c, "a" in c, "d" in c);
c.a = 1;
c.d = 2;
console.log(c);
