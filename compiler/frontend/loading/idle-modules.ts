// A package that declares `"sideEffects": false` promises that its modules only need to run for what they export. As
// bundlers do, the program leaves out those whose exports it does not use, and keeps the order of the rest.
//
// Method. A module that runs needs all that it imports. A module that only passes names on is looked through, so that
// importing one function from a package's index needs that function's module alone.
import { ts } from "ts-morph";
import type { Modules } from "../modules.ts";
import { sourceOf } from "../sources.ts";
import { namesImportedBy } from "./links.ts";

function onlyPassesOn({ statements }: ts.SourceFile): boolean {
  return statements.every((statement) => ts.isExportDeclaration(statement) && statement.moduleSpecifier);
}

/** `roots` are the modules that are asked for whole, and `all` are those that might run. */
export function idleModules(modules: Modules, roots: ts.SourceFile[], all: ts.SourceFile[]): Set<ts.SourceFile> {
  const { loader } = modules;
  const idle = new Set(all.filter((file) => loader.isFreeOfEffects(file)));
  const needed = new Set([...roots, ...all.filter((file) => !idle.has(file))]);

  const needName = (file: ts.SourceFile | undefined, name: string, visited = new Set<ts.SourceFile>()): void => {
    if (!file || visited.has(file) || sourceOf(file).isLibrary) return;
    visited.add(file);
    if (!idle.has(file) || !onlyPassesOn(file)) return void needed.add(file);
    for (const { exportClause: clause, moduleSpecifier } of file.statements.filter(ts.isExportDeclaration)) {
      const target = loader.imported(moduleSpecifier as ts.Expression);
      if (!target) continue;
      if (!clause) {
        if (modules.exported(target, name)) needName(target, name, visited);
      } else if (ts.isNamespaceExport(clause)) {
        if (clause.name.text === name) needed.add(target);
      } else {
        const element = clause.elements.find((each) => each.name.text === name);
        if (element) needName(target, (element.propertyName ?? element.name).text, visited);
      }
    }
  };

  for (const file of idle.size > 0 ? needed : []) {
    for (const specifier of sourceOf(file).isLibrary ? [] : modules.specifiersIn(file)) {
      const target = loader.imported(specifier);
      const names = namesImportedBy(specifier);
      if (names) for (const name of names) needName(target, name);
      else if (target) needed.add(target);
    }
  }
  return new Set([...idle].filter((file) => !needed.has(file)));
}
