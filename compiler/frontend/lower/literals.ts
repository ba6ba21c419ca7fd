// Array, object, template and regular expression literals.
import { ts } from "ts-morph";
import type { Global, Instruction } from "../../ir/ir.ts";
import type { Context } from "./context.ts";
import { lowerRaw, lowerStored } from "./expressions.ts";
import { toPrimitive } from "./operators.ts";

export function lowerList(context: Context, elements: readonly ts.Expression[]): Instruction {
  const { builder } = context;
  const firstSpecial = elements.findIndex((element) => ts.isSpreadElement(element) || ts.isOmittedExpression(element));
  const count = firstSpecial < 0 ? elements.length : firstSpecial;
  const array = builder.emitAll(
    { op: "newArray" },
    elements.slice(0, count).map((element) => lowerStored(context, element)),
  );
  for (const element of elements.slice(count)) {
    if (ts.isSpreadElement(element)) context.support("appendAll", array, lowerRaw(context, element.expression));
    else if (ts.isOmittedExpression(element)) context.support("appendHole", array);
    else builder.emit({ op: "intrinsic", name: "pushElement" }, array, lowerStored(context, element));
  }
  return array;
}

export function templateParts(context: Context, node: ts.TemplateExpression): Instruction[] {
  const { builder } = context;
  const text = ({ text }: ts.TemplateLiteralLikeNode): Instruction[] => (text === "" ? [] : [builder.constant(text)]);
  const parts = text(node.head);
  for (const { expression, literal } of node.templateSpans) {
    parts.push(toPrimitive(context, expression, lowerRaw(context, expression), "string"), ...text(literal));
  }
  return parts;
}

/** Each place in the source has one value, made when it first runs. */
function cached(
  context: Context,
  about: Pick<Global, "name" | "pattern">,
  make: (previous: Instruction) => Instruction,
): Instruction {
  const global = { ...about, source: context.source, initial: { value: undefined } };
  const value = make(context.builder.emit({ op: "getGlobal", global }));
  context.builder.emit({ op: "setGlobal", global, initializes: false }, value);
  return value;
}

function madeOnce(context: Context, name: string, make: () => Instruction): Instruction {
  const { builder } = context;
  const global = { name, source: context.source, initial: { value: undefined } };
  const held = builder.hold(builder.emit({ op: "getGlobal", global }));
  builder.when(builder.isNullish(builder.get(held)), () => {
    builder.set(held, make());
    builder.emit({ op: "setGlobal", global, initializes: false }, builder.get(held));
  });
  return builder.get(held);
}

/** The scanner's flag, which TypeScript does not export. */
const HAS_INVALID_ESCAPE = 2048;

function cookedText({
  text,
  templateFlags = 0,
}: ts.TemplateLiteralLikeNode & { templateFlags?: number }): string | undefined {
  return templateFlags & HAS_INVALID_ESCAPE ? undefined : text;
}

export function lowerTemplateStrings(context: Context, node: ts.TemplateLiteral): Instruction {
  const { builder } = context;
  const pieces = ts.isTemplateExpression(node)
    ? [node.head, ...node.templateSpans.map(({ literal }) => literal)]
    : [node];
  const list = (texts: (string | undefined)[]): Instruction =>
    builder.emitAll(
      { op: "newArray" },
      texts.map((text) => builder.constant(text)),
    );
  const make = (): Instruction =>
    context.support(
      "templateStrings",
      list(pieces.map(cookedText)),
      list(pieces.map(({ rawText = "" }) => rawText.replace(/\r\n?/g, "\n"))),
    );
  return madeOnce(context, "template", make);
}

export function lowerBigInt(context: Context, { text }: ts.BigIntLiteral): Instruction {
  const { builder } = context;
  const value = BigInt(text.slice(0, -1));
  return madeOnce(context, "bigint", () =>
    value < 2 ** 31
      ? context.support("shortBigIntLiteral", builder.constant(Number(value)))
      : context.support("bigIntLiteral", builder.constant(value.toString(16))),
  );
}

/** Deferring a pattern makes every use of every pattern test for that, so a program with only a few defers none. */
const EAGER_PATTERNS = 8;

/** Whether a literal is one of many that modules declare at their top, and that would slow the program's start. */
function isStartUpPattern({ bindings }: Context, { parent }: ts.Node): boolean {
  const isAtTop = ts.isVariableDeclaration(parent) && ts.isSourceFile(parent.parent.parent.parent);
  return isAtTop && ++bindings.topLevelPatterns > EAGER_PATTERNS;
}

/** Whether a pattern may have a property, a flag, a modifier or a group's name that only the larger parser knows. */
function mayBeRare(source: string, flags: string): boolean {
  const names = [...source.matchAll(/\(\?<(?![=!])([^>]*)/g)].map(([, name]) => name);
  const hasRareName = new Set(names).size < names.length || names.some((name) => /[^\w$]/.test(name));
  return hasRareName || /[dv]/.test(flags) || /\\[pP]\{|\(\?[ims-]/.test(source);
}

export function lowerRegExp(context: Context, node: ts.RegularExpressionLiteral): Instruction {
  const end = node.text.lastIndexOf("/");
  const [source, flags] = [node.text.slice(1, end), node.text.slice(end + 1)];
  const { builder } = context;
  const maker = mayBeRare(source, flags) ? "rareRegExpLiteral" : "regExpLiteral";
  const isDeferred = maker === "regExpLiteral" && isStartUpPattern(context, node);
  return cached(context, { name: "regexp", pattern: { source, flags } }, (previous) =>
    context.support(
      isDeferred ? "deferredRegExpLiteral" : maker,
      builder.constant(source),
      builder.constant(flags),
      previous,
    ),
  );
}
