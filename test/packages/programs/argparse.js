import { ArgumentParser } from "argparse";

const parser = new ArgumentParser({ prog: "tool", description: "Adds numbers" });
parser.add_argument("numbers", { type: "int", nargs: "+" });
parser.add_argument("-v", "--verbose", { action: "store_true", help: "say more" });
console.log({ ...parser.parse_args(["1", "2", "-v"]) }, parser.format_help());
