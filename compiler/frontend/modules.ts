// What modules import and export, and the order in which they run.
import { ts } from "ts-morph";
import { memoize } from "../memoize.ts";
import { type Loader, namesBuiltIn } from "./loading/loader.ts";
import { blockOf, isExported, mergedBlocks } from "./merging.ts";
import { declareNames, isModuleScope, resolveName, type Scope, scopeOf } from "./scopes.ts";
import { sourceOf } from "./sources.ts";
import { constantKey, hasModifier, isAmbient, Kind, unwrap } from "./syntax.ts";
import { variablesOf } from "./variables.ts";

export type Module = ts.SourceFile | ts.ModuleBlock;

/** A declaration, a whole module, the expression of `export default`, or the specifier of a module that is missing. */
export type Entity = ts.Node;

interface Exports {
  named: Map<string, () => Entity | undefined>;
  forwarded: ts.Expression[];
}

export class Modules {
  private readonly checker: ts.TypeChecker;
  readonly loader: Loader;
  private readonly specifiers = new Map<ts.SourceFile, ts.Expression[]>();
  private readonly followed = new Set<unknown>();
  private readonly tables = new Map<Module, Exports>();

  constructor(checker: ts.TypeChecker, loader: Loader) {
    this.checker = checker;
    this.loader = loader;
  }

  /** What a name means at a place, with imports followed. Undefined for types and globals. */
  lookUp(name: string, from: ts.Node): Entity | undefined {
    const declaration = resolveName(name, from)?.declaration;
    const statement = declaration && ts.findAncestor(declaration, ts.isImportDeclaration);
    if (!declaration || !statement) return declaration;
    const module = this.target(statement.moduleSpecifier);
    if (!module || ts.isNamespaceImport(declaration)) return module ?? statement.moduleSpecifier;
    return this.exported(
      module,
      ts.isImportSpecifier(declaration) ? (declaration.propertyName ?? declaration.name).text : "default",
    );
  }

  /** What a name, or a member of a module or namespace, is outside a function's own variables. */
  named(expression: ts.Expression): Entity | undefined {
    const node = unwrap(expression);
    if (ts.isIdentifier(node)) return variablesOf(node).isOuterName(node) ? this.lookUp(node.text, node) : undefined;
    if (!ts.isPropertyAccessExpression(node) && !ts.isElementAccessExpression(node)) return undefined;
    const name = ts.isPropertyAccessExpression(node) ? node.name.text : constantKey(node.argumentExpression);
    const owner = this.named(node.expression);
    const module = owner && ts.isModuleDeclaration(owner) ? blockOf(owner) : owner;
    return name !== undefined && module && isModuleScope(module) ? this.exported(module as Module, name) : undefined;
  }

  exported(module: Module, name: string, visited = new Set<Module>()): Entity | undefined {
    if (visited.has(module)) return undefined;
    visited.add(module);
    const { named, forwarded } = this.exportsOf(module);
    const own = named.get(name);
    if (own) return this.follow(own);
    if (isJson(module)) return jsonProperty(module, name);
    if (name === "default") return sourceOf(module).isLibrary ? module : undefined;
    for (const specifier of forwarded) {
      const target = this.target(specifier);
      const found = target && this.exported(target, name, visited);
      if (found) return found;
    }
    return undefined;
  }

  /** An export that leads back to itself names nothing. */
  private follow(find: () => Entity | undefined): Entity | undefined {
    if (this.followed.has(find)) return undefined;
    this.followed.add(find);
    const entity = find();
    this.followed.delete(find);
    return entity;
  }

  exportedNames(module: Module): string[] {
    const modules = new Set([module]);
    const names = new Set<string>();
    for (const current of modules) {
      const { named, forwarded } = this.exportsOf(current);
      for (const name of named.keys()) names.add(name);
      for (const specifier of forwarded) modules.add(this.target(specifier) ?? module);
    }
    return [...names].filter((name) => this.exported(module, name) !== undefined);
  }

  /** The specifiers of the imports that a file still has without its types. */
  specifiersIn(file: ts.SourceFile): ts.Expression[] {
    return memoize(this.specifiers, file, () =>
      file.statements.flatMap((statement) => {
        const isLink = ts.isImportDeclaration(statement) || ts.isExportDeclaration(statement);
        return isLink && statement.moduleSpecifier && this.linksValues(statement) ? [statement.moduleSpecifier] : [];
      }),
    );
  }

  /** The modules that must run before a file, apart from the library's. CommonJS runs its own. */
  importedBy(file: ts.SourceFile): ts.SourceFile[] {
    if (this.loader.formatOf(file) === "commonjs") return [];
    return this.specifiersIn(file).flatMap((specifier) => {
      const target = this.target(specifier);
      return target && !sourceOf(target).isLibrary ? [target] : [];
    });
  }

  /** The imports that give no module, though its top-level code would run whether or not its exports are used. */
  missingIn(file: ts.SourceFile): ts.Expression[] {
    return this.specifiersIn(file).filter(
      (specifier) => !this.target(specifier) && !namesBuiltIn((specifier as ts.StringLiteral).text),
    );
  }

  /** Like tsc, drops an import that names only types. */
  private linksValues(statement: ts.ImportDeclaration | ts.ExportDeclaration): boolean {
    if (ts.isExportDeclaration(statement) ? statement.isTypeOnly : statement.importClause?.isTypeOnly) return false;
    const clause = ts.isImportDeclaration(statement) ? statement.importClause : undefined;
    const list = ts.isExportDeclaration(statement) ? statement.exportClause : clause?.namedBindings;
    if (clause?.name || !list || !("elements" in list) || list.elements.length === 0) return true;
    return list.elements.some(({ name, isTypeOnly }) => !isTypeOnly && this.namesValue(name));
  }

  namesValue(name: ts.Node): boolean {
    if (!this.loader.isChecked(name)) return true;
    const symbol = this.checker.getSymbolAtLocation(name);
    const meant = symbol && symbol.flags & ts.SymbolFlags.Alias ? this.checker.getAliasedSymbol(symbol) : symbol;
    return !meant || (meant.flags & ts.SymbolFlags.Value) !== 0;
  }

  private target(specifier: ts.Expression): ts.SourceFile | undefined {
    return this.loader.imported(specifier);
  }

  private exportsOf(module: Module): Exports {
    return memoize(this.tables, module, () => {
      const table: Exports = { named: new Map(), forwarded: [] };
      if (isJson(module)) table.named.set("default", () => module.statements[0]);
      for (const part of mergedBlocks(module))
        for (const statement of part.statements) this.addExports(table, part, statement);
      return table;
    });
  }

  private addExports({ named, forwarded }: Exports, module: Module, statement: ts.Statement): void {
    if (ts.isExportAssignment(statement)) {
      named.set("default", () => this.defaultExport(statement));
    } else if (ts.isExportDeclaration(statement) && !statement.isTypeOnly) {
      const { exportClause, moduleSpecifier } = statement;
      if (!exportClause) forwarded.push(moduleSpecifier as ts.Expression);
      else if (ts.isNamespaceExport(exportClause))
        named.set(exportClause.name.text, () => this.target(moduleSpecifier as ts.Expression) ?? moduleSpecifier);
      else
        for (const element of exportClause.elements)
          if (!element.isTypeOnly) named.set(element.name.text, () => this.reexported(element, module));
    } else if (hasModifier(statement, Kind.DefaultKeyword)) {
      if (!ts.isInterfaceDeclaration(statement)) named.set("default", () => statement);
    } else if (isExported(statement)) {
      for (const name of declaredNames(statement)) named.set(name, () => scopeOf(module).get(name));
    }
  }

  /** `export default x` exports the value that `x` has then, which is `x` itself unless that can change. */
  private defaultExport(statement: ts.ExportAssignment): Entity | undefined {
    if (!ts.isIdentifier(statement.expression)) return statement;
    const entity = this.lookUp(statement.expression.text, statement);
    if (!entity) return this.namesValue(statement.expression) ? statement : undefined;
    return variablesOf(entity).isReassigned(entity) ? statement : entity;
  }

  private reexported(element: ts.ExportSpecifier, module: Module): Entity | undefined {
    const { text } = element.propertyName ?? element.name;
    const specifier = element.parent.parent.moduleSpecifier;
    if (!specifier) return this.lookUp(text, module);
    const target = this.target(specifier);
    return target ? this.exported(target, text) : specifier;
  }
}

/** As bundlers allow, a key of a JSON file can be imported by name. */
function jsonProperty({ statements: [statement] }: Module, name: string): Entity | undefined {
  const value = (statement as ts.ExpressionStatement | undefined)?.expression;
  if (!value || !ts.isObjectLiteralExpression(value)) return undefined;
  return value.properties.findLast((property) => (property.name as ts.StringLiteral).text === name);
}

export function isJson(module: ts.Node): boolean {
  return ts.isSourceFile(module) && module.fileName.endsWith(".json");
}

function declaredNames(statement: ts.Statement): string[] {
  if (!ts.isVariableStatement(statement)) return [(statement as ts.DeclarationStatement).name?.text ?? ""];
  const scope: Scope = new Map();
  if (!isAmbient(statement))
    for (const declaration of statement.declarationList.declarations) declareNames(scope, declaration);
  return [...scope.keys()];
}
