// What every test uses to build and run programs.
//
//   const program = await buildProgram("/abs/hello.ts", { arch: "ppc" }); // also gcStress, sanitize, cc
//   const agent = await buildAgent({ arch: "host" });                     // codeosx
//     Both take the steps of `tsc2c build`, and throw its errors if it fails. A result is shared by all
//     test files until the product or a file in the entry's folder changes.
//     Outside the long run, tcc compiles a program for the host unless `cc` is USUAL_CC.
//   const program = await buildSource(`console.log(1)`);                  // the same, from text
//
//   const { stdout, stderr, status } = await run(program, ["arg"], { input, env, cwd, os: "10.2" });
//     Runs natively or in the simulator, in cleanEnvironment() plus `env`. Never throws for a failing status.
//   const [file, ...args] = await commandFor(program, { os });           // to spawn it yourself, as on a terminal
//   await runCommand(["cc", "x.c"], options)                              // any command, same options and result
//   await runInNode("/abs/hello.ts", ["arg"], options)                    // the reference behaviour
//   await tsc2c(["check", file], options)                                 // the command line itself
//
//   scratchDirectory({ "a/b.txt": "text" })  // a fresh real path holding these files; removed after the test file
//   toolsFolder({ cc: "exit 1" })            // the same, holding shell scripts
//   cleanEnvironment({ NAME: "value" })      // PATH, a scratch HOME and TMPDIR, TZ=UTC, and nothing else
//   anyVersionOf("clangd")                   // the path of the newest one installed
//   canSimulate                              // false away from Linux: use with describe.skipIf
//   isSoak                                   // whether this is the long run, which tries more
//   testArchitectures                        // ["host", "ppc"], or ["host"] where nothing can be simulated
//   costlyArchitectures                      // the same in the long run, and otherwise ["host"]
export { packageRoot } from "../../compiler/package-root.ts";
export { type BuildOptions, buildAgent, buildProgram, buildSource, type Program } from "./build.ts";
export {
  anyVersionOf,
  canSimulate,
  commandFor,
  costlyArchitectures,
  isSoak,
  oldGcc,
  run,
  testArchitectures,
} from "./programs.ts";
export { type RunOptions, type RunResult, runCommand, runInNode, tsc2c } from "./run.ts";
export { cleanEnvironment, scratchDirectory, toolsFolder } from "./scratch.ts";
