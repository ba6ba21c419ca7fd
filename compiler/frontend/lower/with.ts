// Sloppy code's `with`. Each name inside one asks the statement's object first, when it is evaluated.
import type { ts } from "ts-morph";
import type { Instruction } from "../../ir/ir.ts";
import { isSloppy } from "../strictness.ts";
import type { Context } from "./context.ts";
import { lowerRaw } from "./expressions.ts";
import { type Reference, referenceTo } from "./references.ts";
import { lowerStatement } from "./statements.ts";

export function lowerWith(context: Context, node: ts.WithStatement): void {
  const object = context.support("toObject", lowerRaw(context, node.expression));
  context.enterScope(node);
  context.initializeHome(node, object);
  lowerStatement(context, node.statement);
}

/** The object that has the name, or undefined. */
function lowerHolder(context: Context, name: ts.Identifier, [statement, ...outer]: ts.WithStatement[]): Instruction {
  const { builder, variables } = context;
  if (!statement) return builder.constant(undefined);
  const object = context.read(variables.homeOf(statement));
  const hasName = context.support("offersName", object, builder.constant(name.text));
  return builder.select(
    hasName,
    () => object,
    () => lowerHolder(context, name, outer),
  );
}

type Choice = (
  onObject: (object: Instruction, key: Instruction) => Instruction,
  otherwise: () => Instruction,
) => Instruction;

/** Gives a way to choose between a property and the name's usual meaning. Undefined outside any `with`. */
export function choiceFor(context: Context, node: ts.Node): Choice | undefined {
  const { builder, variables } = context;
  const statements = variables.withsAround(node);
  if (!statements) return undefined;
  const name = node as ts.Identifier;
  const holder = builder.hold(lowerHolder(context, name, statements));
  return (onObject, otherwise) =>
    builder.select(
      builder.get(holder),
      () => onObject(builder.get(holder), builder.constant(name.text)),
      () => variables.pastWiths(name, otherwise),
    );
}

export function withReference(context: Context, node: ts.Expression): Reference | undefined {
  const choose = choiceFor(context, node);
  if (!choose) return undefined;
  const { builder } = context;
  const isStrict = builder.constant(!isSloppy(node));
  const assign = (value: Instruction): Instruction => {
    referenceTo(context, node).set(value);
    return value;
  };
  return {
    get: () =>
      choose(
        (object, key) => context.support("readScoped", object, key, isStrict),
        () => referenceTo(context, node).get(),
      ),
    set: (value) =>
      choose(
        (object, key) => context.support("writeScoped", object, key, value, isStrict),
        () => assign(value),
      ),
    receiver: choose(
      (object) => object,
      () => builder.constant(undefined),
    ),
  };
}
