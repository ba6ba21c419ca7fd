import { Command } from "commander";

const program = new Command("tool").description("Splits text").version("1.0.0");
program
  .command("split")
  .argument("<text>")
  .option("-s, --separator <char>", "separator", ",")
  .option("--first")
  .action((text: string, options) => console.log(text.split(options.separator), options));
program.parse(["split", "a/b", "-s", "/", "--first"], { from: "user" });
console.log(program.helpInformation());
