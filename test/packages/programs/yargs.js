import yargs from "yargs";

const parser = yargs(["serve", "80", "-v"])
  .scriptName("tool")
  .command(
    "serve [port]",
    "start",
    (y) => y.positional("port", { default: 5000 }),
    ({ port, verbose }) => console.log(port, verbose),
  )
  .option("verbose", { alias: "v", type: "boolean" })
  .version("1.0.0");
parser.parse();
console.log(await parser.getHelp());
