// A program that runs each file named on its command line in the interpreter alone, with no SDK.
import { readFileSync } from "node:fs";
import { prepareBuiltins } from "../../../agent-src/code-mode/builtins/index.ts";
import { compileScript } from "../../../agent-src/code-mode/compile/statements.ts";
import { Script } from "../../../agent-src/code-mode/engine/script.ts";
import { Closure } from "../../../agent-src/code-mode/engine/values.ts";
import { describeFailure } from "../../../agent-src/code-mode/failure.ts";

function print(text: string): void {
  process.stdout.write(`${text}\n`);
}

for (const path of process.argv.slice(2)) {
  const source = readFileSync(path, "utf8");
  print(`=== ${path}`);
  try {
    prepareBuiltins();
    const script = new Script({
      signal: new AbortController().signal,
      limitMs: 60_000,
      limitBytes: 32 * 1024 * 1024,
      now: () => performance.now(),
      print,
      request: () => Promise.reject(new Error("There is no SDK here.")),
    });
    await script.run(new Closure(compileScript(source, false), undefined, undefined));
    if (script.result !== undefined) print(script.result);
  } catch (error) {
    print(`FAILED ${describeFailure(error, source)}`);
  }
}
