// Writes types/index.d.ts, from which `tsc` and editors learn the tsc2c:* modules.
//
// The library's sources only check under the project's own settings, so a user gets their declarations instead. Each
// library file that those reach becomes an ambient module, and the ones behind `tsc2c:*` are given those names.
import { readdirSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { ts } from "ts-morph";
import { writeAtomically } from "../bin/cache.js";
import { configurationOf } from "../compiler/frontend/configuration.ts";
import { compilerHost, disk, parse } from "../compiler/frontend/loading/host.ts";
import { LIBRARY_ROOT } from "../compiler/frontend/sources.ts";
import { packageRoot } from "../compiler/package-root.ts";

const PUBLIC_FOLDER = join(LIBRARY_ROOT, "system");

function moduleName(path: string): string {
  const name = relative(LIBRARY_ROOT, path).replace(/\.ts$/, "");
  return dirname(path) === PUBLIC_FOLDER ? name.replace("system/", "tsc2c:") : `tsc2c-library:${name}`;
}

function declarations(): string {
  const files = new Set(
    readdirSync(PUBLIC_FOLDER)
      .sort()
      .map((name) => join(PUBLIC_FOLDER, name))
      .filter(disk.fileExists),
  );
  const configuration = configurationOf(join(LIBRARY_ROOT, "globals.ts"));
  const options = { ...configuration.options, noEmit: false, declaration: true, emitDeclarationOnly: true };
  const host = compilerHost(options, {
    read: (path) => parse(path, disk.readFile(path) ?? ""),
    moduleBehind: () => undefined,
  });
  const program = ts.createProgram({ rootNames: [...configuration.declarations, ...files], options, host });
  let result = '/// <reference types="node" />\n';
  for (const path of files) {
    const rename = (_: string, specifier: string): string => {
      const target = resolve(dirname(path), specifier);
      files.add(target);
      return `"${moduleName(target)}"`;
    };
    const { diagnostics } = program.emit(program.getSourceFile(path), (_, text) => {
      const body = text.replace(/"(\.\.?\/[^"]+\.ts)"/g, rename).replace(/^(export )?declare /gm, "$1");
      result += `\ndeclare module "${moduleName(path)}" {\n${body.replace(/^(?=.)/gm, "    ")}}\n`;
    });
    if (diagnostics.length > 0)
      throw new Error(`${path}: ${ts.flattenDiagnosticMessageText(diagnostics[0].messageText, "\n")}`);
  }
  return result;
}

writeAtomically(process.argv[2] ?? join(packageRoot, "types/index.d.ts"), declarations());
