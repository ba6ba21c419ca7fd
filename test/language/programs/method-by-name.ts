class Commands {
  list() {
    return "listed";
  }
  quit(code = 0) {
    return `quit ${code}`;
  }
}
const commands = new Commands();
for (const name of ["list", "quit"] as const) console.log(commands[name]());
const plain = {
  up: (s: string) => s.toUpperCase(),
  twice(s: string) {
    return this.up(s) + s;
  },
};
for (const name of Object.keys(plain)) console.log(plain[name as keyof typeof plain]("a"));
