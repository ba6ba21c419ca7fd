// The command line. bin/tsc2c.js bundles this module and calls `main`.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Command, CommanderError, Option } from "commander";
import { architectures, descriptions } from "../../targets/target.ts";
import { writeKit } from "../link/kit/write.ts";
import { withCompiledPatterns } from "../link/patterns.ts";
import { BuildError } from "../link/tools.ts";
import { packageRoot } from "../package-root.ts";
import { build, programName, withDefaults } from "./build.ts";
import { doctor } from "./doctor.ts";
import { describeFailure } from "./report.ts";
import { debug, run, runOnEachChange } from "./run.ts";
import { check, describeIr, entryOf, translate } from "./source.ts";
import { watch } from "./watch.ts";

const USAGE_ERROR = 2;
const LEAN_SQLITE_HELP = "leave out triggers, UNION, most SQL functions and the like (implied for codeosx)";
const SMALL_HELP = "prefer a small file and little memory to speed (implied for codeosx)";

const architectureHelp = architectures.map((arch) => `  ${arch.padEnd(11)}${descriptions[arch]}`).join("\n");

function withTraceOptions(command: Command): Command {
  return command
    .option("--traces", "record a stack trace in each error (the default, unless package.json says otherwise)")
    .option("--no-traces", "leave out stack traces and the names of functions, for a smaller file");
}

function withBuildOptions(command: Command, defaultArch?: string): Command {
  return withTraceOptions(command)
    .addOption(new Option("--arch <arch>", "what to build for").choices(architectures).default(defaultArch))
    .option("--cc <command>", "the C compiler; for host, $CC also sets it")
    .option("--lean-sqlite", LEAN_SQLITE_HELP)
    .option("--small", SMALL_HELP)
    .option("--debug", "build without optimising, for gdb or lldb")
    .option("--profile", "optimise as usual, but keep the names of all functions, for perf or sample")
    .option("--sanitize", "check memory accesses and undefined behaviour in the C (host only)")
    .option("--gc-stress", "collect garbage at every allocation, to test C bindings")
    .addHelpText("after", `\nArchitectures:\n${architectureHelp}`);
}

function onceOrWatching(
  file: string | undefined,
  options: { watch?: boolean },
  work: () => Promise<void>,
): Promise<void> {
  if (!options.watch) return work();
  if (file === undefined) throw new BuildError("--watch needs the name of the entry module");
  return watch(entryOf(file), () => work().then(() => undefined));
}

function commandLine(setStatus: (status: number) => void): Command {
  const { version, description } = JSON.parse(readFileSync(join(packageRoot, "package.json"), "utf8"));
  const cli = new Command("tsc2c").description(description).version(version).exitOverride();

  withBuildOptions(cli.command("build"), "host")
    .description("compile a program to an executable")
    .argument("[file.ts]", "the entry module (default: the codeosx agent)")
    .option("-o, --output <file>", "where to write it (default: dist/ARCH/NAME)")
    .option("--size", "show where the bytes go, by module and library")
    .option("-w, --watch", "build again each time that a source file changes")
    .action((file, options) => onceOrWatching(file, options, () => build(file, options)));

  withBuildOptions(cli.command("run"))
    .description("run a program or a built executable; Mac files run in the simulator")
    .usage("[options] <file> [-- args...]")
    .argument("<file>", "a source file or an executable")
    .argument("[args...]", "the program's arguments")
    .option("--os <release>", "the Mac OS X release to simulate (default: the architecture's oldest)")
    .option("-w, --watch", "build and start again each time that a source file changes")
    .action(async (file, args, options) =>
      setStatus(await (options.watch ? runOnEachChange : run)(file, args, options)),
    );

  cli
    .command("debug")
    .description("run a program in gdb or lldb, which then show its values as JavaScript would")
    .usage("[options] <file> [-- args...]")
    .argument("<file>", "a source file, or an executable that was built with --debug")
    .argument("[args...]", "the program's arguments")
    .option("--gdb", "use gdb (the default, except on a Mac)")
    .option("--lldb", "use lldb")
    .option("--cc <command>", "the C compiler; $CC also sets it")
    .option(
      "-x, --command <text>",
      "run this in the debugger, which ends after the last one",
      (text, earlier: string[] = []) => [...earlier, text],
    )
    .action(async (file, args, options) => setStatus(await debug(file, args, options)));

  cli
    .command("check")
    .description("report what would stop a program from compiling")
    .argument("<file.ts>", "the entry module")
    .option("-w, --watch", "check again each time that a source file changes")
    .action((file, options) =>
      onceOrWatching(file, options, async () => {
        await check(entryOf(file));
        if (options.watch) console.log("No errors");
      }),
    );

  withTraceOptions(cli.command("emit"))
    .description("write a source kit: C89 and a Makefile that build without Node")
    .argument("[file.ts]", "the entry module (default: the codeosx agent)")
    .requiredOption("-o, --output <folder>", "where to write it")
    .option("--lean-sqlite", LEAN_SQLITE_HELP)
    .option("--small", SMALL_HELP)
    .action(async (file, { output, ...options }) => {
      const all = withDefaults(file, options);
      const program = await withCompiledPatterns(await translate(entryOf(file), options), all);
      const name = writeKit(program, programName(file), output, all);
      console.log(`${output}: run make there to build ${name}`);
    });

  cli
    .command("ir")
    .description("print a program's intermediate representation")
    .argument("[file.ts]", "the entry module (default: the codeosx agent)")
    .action(async (file) => console.log(await describeIr(entryOf(file))));

  cli
    .command("doctor")
    .description("show what each target needs, and how to get what is missing")
    .option("--cc <command>", "the C compiler to try for host")
    .action(async (options) => setStatus(await doctor(options)));
  return cli;
}

export async function main(args: string[]): Promise<number> {
  // A reader such as `head` may leave early.
  process.stdout.on("error", (error) => process.exit(error.code === "EPIPE" ? 0 : 1));
  let status = 0;
  try {
    await commandLine((result) => {
      status = result;
    }).parseAsync(args, { from: "user" });
    return status;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : USAGE_ERROR;
    console.error(describeFailure(error));
    return 1;
  }
}
