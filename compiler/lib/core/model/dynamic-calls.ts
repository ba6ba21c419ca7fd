// The dispatchers, through which a function is called if the analysis only knows its family. Each way of calling has
// its own, so that a program which constructs nothing dynamically links no constructor for it.
import { dispatch } from "../../intrinsics.ts";

type More = number | unknown[];

export function callAny(callee: unknown, receiver: unknown, a: unknown, b: unknown, c: unknown, more: More): unknown {
  return dispatch("call", callee, receiver, a, b, c, more);
}

export function callSpread(callee: unknown, receiver: unknown, list: unknown[]): unknown {
  return callAny(callee, receiver, list[0], list[1], list[2], list);
}

export function callMany(callee: unknown, receiver: unknown, ...list: unknown[]): unknown {
  return callSpread(callee, receiver, list);
}

export function newAny(callee: unknown, receiver: unknown, a: unknown, b: unknown, c: unknown, more: More): unknown {
  return dispatch("new", callee, receiver, a, b, c, more);
}

export function newSpread(callee: unknown, receiver: unknown, list: unknown[]): unknown {
  return newAny(callee, receiver, list[0], list[1], list[2], list);
}

export function newMany(callee: unknown, receiver: unknown, ...list: unknown[]): unknown {
  return newSpread(callee, receiver, list);
}

export function constructAny(
  callee: unknown,
  receiver: unknown,
  a: unknown,
  b: unknown,
  c: unknown,
  more: More,
): unknown {
  return dispatch("construct", callee, receiver, a, b, c, more);
}

export function constructSpread(callee: unknown, receiver: unknown, list: unknown[]): unknown {
  return constructAny(callee, receiver, list[0], list[1], list[2], list);
}

export function constructMany(callee: unknown, receiver: unknown, ...list: unknown[]): unknown {
  return constructSpread(callee, receiver, list);
}
