import { ts } from "ts-morph";
import type { Block, Instruction } from "../../ir/ir.ts";
import { impliedVar } from "../block-functions.ts";
import { isJson } from "../modules.ts";
import { holderOf } from "../namespaces.ts";
import { statementsOf } from "../scopes.ts";
import { isAmbient, isVar, Kind } from "../syntax.ts";
import { lowerClass } from "./class-definition.ts";
import { lowerExportDefinition, setExports } from "./common-js.ts";
import { lowerCompiledField } from "./construction.ts";
import type { Context } from "./context.ts";
import { lowerReturnStatement } from "./coroutines.ts";
import { lowerRaw, lowerValue } from "./expressions.ts";
import { lowerClosure } from "./functions.ts";
import { lowerJump, lowerTry, within } from "./jumps.ts";
import { lowerRequire } from "./loading.ts";
import { lowerEach, lowerLoop } from "./loops.ts";
import { lowerEnum, lowerNamespace } from "./namespaces.ts";
import { lowerCondition } from "./operators.ts";
import { bindDeclaration, destructureNamespace, initializeGlobal } from "./patterns.ts";
import { acquire, withResources } from "./using.ts";
import { lowerWith } from "./with.ts";

function hoistFunctions(context: Context, place: ts.Node): void {
  for (const declaration of context.variables.hoistedBefore(place)) {
    bindDeclaration(context, declaration, lowerClosure(context, declaration));
  }
}

export function lowerBlock(
  context: Context,
  node: ts.Block | ts.SourceFile | ts.ModuleBlock,
  afterEach?: (statement: ts.Statement) => void,
): void {
  context.enterScope(node);
  withResources(context, statementsOf(node), () => {
    for (const statement of statementsOf(node)) {
      hoistFunctions(context, statement);
      lowerStatement(context, statement);
      afterEach?.(statement);
    }
  });
}

export function lowerDeclarations(context: Context, list: ts.VariableDeclarationList): void {
  for (const declaration of list.declarations) {
    const { initializer } = declaration;
    if (!initializer) {
      if (!isVar(declaration) && !holderOf(declaration))
        bindDeclaration(context, declaration, context.builder.constant(undefined));
    } else if (!destructureNamespace(context, declaration, initializer)) {
      const value = lowerRaw(context, initializer, context.types?.missingFor(declaration));
      bindDeclaration(context, declaration, acquire(context, list, value));
    }
  }
}

/** The function itself has been made before. */
function lowerFunctionStatement(context: Context, node: ts.FunctionDeclaration): void {
  const implied = impliedVar(node);
  if (implied) lowerDeclarations(context, implied.parent as ts.VariableDeclarationList);
  if (ts.isIfStatement(node.parent) || ts.isLabeledStatement(node.parent))
    context.unsupported(
      node,
      "syntax",
      "A function cannot be declared right after `if` or a label.",
      "Put it in a block.",
    );
}

function lowerIf(context: Context, node: ts.IfStatement): void {
  const { builder } = context;
  const [then, otherwise, after] = [builder.block(), builder.block(), builder.block()];
  lowerCondition(context, node.expression, then, otherwise);
  builder.enter(then);
  lowerStatement(context, node.thenStatement);
  builder.jump(after);
  builder.enter(otherwise);
  if (node.elseStatement) lowerStatement(context, node.elseStatement);
  builder.continueIn(after);
}

function lowerSwitch(context: Context, { expression, caseBlock }: ts.SwitchStatement, labels: string[]): void {
  const { builder } = context;
  const subject = lowerRaw(context, expression);
  context.enterScope(caseBlock);
  hoistFunctions(context, caseBlock);
  const after = builder.block();
  const bodies: Block[] = caseBlock.clauses.map(() => builder.block());
  caseBlock.clauses.forEach((clause, position) => {
    if (ts.isDefaultClause(clause)) return;
    const next = builder.block();
    builder.branch(builder.equals(subject, lowerRaw(context, clause.expression)), bodies[position], next);
    builder.enter(next);
  });
  builder.jump(bodies[caseBlock.clauses.findIndex(ts.isDefaultClause)] ?? after);
  within(context, { kind: "target", labels, isImplicit: true, breakTo: after }, () => {
    caseBlock.clauses.forEach((clause, position) => {
      builder.continueIn(bodies[position]);
      for (const statement of clause.statements) lowerStatement(context, statement);
    });
  });
  builder.continueIn(after);
}

function lowerLabeled(context: Context, node: ts.LabeledStatement, outerLabels: string[]): void {
  const labels = [...outerLabels, node.label.text];
  const after = context.builder.block();
  within(context, { kind: "target", labels, isImplicit: false, breakTo: after }, () =>
    lowerStatement(context, node.statement, labels),
  );
  context.builder.continueIn(after);
}

/** Past this many characters, a package's data is smaller and quicker to build as text than as code. */
const MAX_JSON_AS_CODE = 4096;

function lowerJson(context: Context, node: ts.Expression): Instruction {
  const text = node.getText();
  const isLarge = context.source.isPackage && text.length > MAX_JSON_AS_CODE;
  // In a literal, that key would set the prototype.
  if (!isLarge && !text.includes('"__proto__"')) return lowerRaw(context, node);
  const compact = text.replace(/("(?:[^"\\]|\\.)*")|\s+/g, "$1");
  return context.call(context.bindings.libraryFunction("json/json.ts", "parse"), [context.builder.constant(compact)]);
}

function lowerModuleStatement(context: Context, node: ts.Statement): void {
  if (ts.isExportAssignment(node) && !node.isExportEquals) {
    if (context.bindings.modules.exported(node.getSourceFile(), "default") === node)
      initializeGlobal(context, node, lowerValue(context, node.expression));
  } else if (ts.isExportAssignment(node)) {
    setExports(context, node.getSourceFile(), lowerValue(context, node.expression));
  } else if (ts.isImportEqualsDeclaration(node)) {
    if (ts.isExternalModuleReference(node.moduleReference) && !node.isTypeOnly)
      initializeGlobal(context, node, lowerRequire(context, node.moduleReference.expression));
  } else if (ts.isWithStatement(node)) {
    lowerWith(context, node);
  }
}

export function lowerStatement(context: Context, node: ts.Statement, labels: string[] = []): void {
  if (isAmbient(node)) return;
  const builder = context.at(node);
  if (ts.isExpressionStatement(node)) {
    if (isJson(node.parent)) initializeGlobal(context, node, lowerJson(context, node.expression));
    else if (!lowerExportDefinition(context, node) && !lowerCompiledField(context, node))
      lowerRaw(context, node.expression);
  } else if (ts.isVariableStatement(node)) lowerDeclarations(context, node.declarationList);
  else if (ts.isIfStatement(node)) lowerIf(context, node);
  else if (ts.isReturnStatement(node)) lowerReturnStatement(context, node);
  else if (ts.isBlock(node)) lowerBlock(context, node);
  else if (ts.isForStatement(node) || ts.isWhileStatement(node) || ts.isDoStatement(node))
    withResources(context, [(node as ts.ForStatement).initializer], () => lowerLoop(context, node, labels));
  else if (ts.isForOfStatement(node) || ts.isForInStatement(node)) lowerEach(context, node, labels);
  else if (ts.isBreakOrContinueStatement(node)) lowerJump(context, node);
  else if (ts.isSwitchStatement(node))
    withResources(context, statementsOf(node.caseBlock), () => lowerSwitch(context, node, labels));
  else if (ts.isTryStatement(node)) lowerTry(context, node);
  else if (ts.isLabeledStatement(node)) lowerLabeled(context, node, labels);
  else if (ts.isFunctionDeclaration(node)) lowerFunctionStatement(context, node);
  else if (ts.isClassDeclaration(node)) lowerClass(context, node);
  else if (ts.isModuleDeclaration(node)) lowerNamespace(context, node);
  else if (ts.isEnumDeclaration(node)) lowerEnum(context, node);
  else if (node.kind !== Kind.ThrowStatement) lowerModuleStatement(context, node);
  else {
    const exception = lowerRaw(context, (node as ts.ThrowStatement).expression);
    context.at(node);
    builder.terminate({ op: "throw", rethrows: false }, [exception], []);
  }
}
