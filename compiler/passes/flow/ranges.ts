// What arithmetic does to ranges of numbers. Rounding is monotonic, so computing on the bounds in doubles is exact.
import type { Arithmetic } from "../../ir/ir.ts";
import {
  ANY_NUMBER,
  ANY_TEXT,
  BIGINT,
  BOXED,
  COUNTER,
  COUNTER_START,
  COUNTER_STEP,
  constantOf,
  EMPTY,
  FALSE,
  type Flow,
  FRACTION,
  INT32,
  isEmpty,
  isOnly,
  join,
  makeFlow,
  may,
  NAN,
  NEGATIVE_ZERO,
  NULL,
  NUMBER,
  OBJECT,
  ofConstant,
  ofKinds,
  ofRange,
  only,
  RANGE,
  STRING,
  TRUE,
  UNDEFINED,
  upperBound,
  without,
} from "./flow.ts";

const UPPER_STOPS = [-1, 0, 255, 65535, 2 ** 30, 2 ** 31 - 1, 2 ** 32 - 1, COUNTER_START, Number.MAX_SAFE_INTEGER];
const NEGATED_LOWER_STOPS = [-1, 0, 1, 256, 2 ** 30, 2 ** 31, COUNTER_START, Number.MAX_SAFE_INTEGER];

function nextStop(bound: number, stops: number[]): number {
  const stop = bound === COUNTER ? COUNTER : (stops.find((candidate) => candidate >= bound) ?? Infinity);
  return stop === COUNTER_START ? COUNTER : stop;
}

/** Moves each bound that grew to the next of a few stops, so that loops reach a fixed point quickly. */
export function widen(before: Flow, after: Flow): Flow {
  const low = after.low < before.low ? -nextStop(-after.low, NEGATED_LOWER_STOPS) : after.low;
  const high = after.high > before.high ? nextStop(after.high, UPPER_STOPS) : after.high;
  return makeFlow(after.kinds, low, high, after.strings, after.objects);
}

/** The range between the nearest stops outside a flow's. */
export function roundedOut(flow: Flow): Flow {
  return widen(EMPTY, flow);
}

export function toNumber(flow: Flow): Flow {
  if (isOnly(flow, NUMBER)) return flow;
  if (may(flow, STRING | OBJECT | BOXED | BIGINT)) return ANY_NUMBER;
  let result = only(flow, NUMBER);
  if (flow.kinds & UNDEFINED) result = join(result, ofKinds(NAN));
  if (flow.kinds & (NULL | FALSE)) result = join(result, ofConstant(0));
  return flow.kinds & TRUE ? join(result, ofConstant(1)) : result;
}

const hasZero = (flow: Flow): boolean => flow.low <= 0 && flow.high >= 0;
const hasInfinity = (flow: Flow): boolean => flow.low === -Infinity || flow.high === Infinity;
const mayBeNegative = (flow: Flow): boolean => flow.low < 0 || (flow.kinds & NEGATIVE_ZERO) !== 0;
const flagIf = (condition: boolean, flag: number): number => (condition ? flag : 0);
/** A bound with a counter's special meaning dropped. */
const plain = (bound: number): number => (Math.abs(bound) === COUNTER ? Math.sign(bound) * Math.ceil(COUNTER) : bound);

/** A computed range, whose bounds must not pass for a counter's by accident. */
function computed(bounds: number[], flags: number): Flow {
  if (bounds.some(Number.isNaN)) return ofRange(-Infinity, Infinity, flags);
  return ofRange(plain(Math.min(...bounds)), plain(Math.max(...bounds)), flags);
}

function addUpperBounds(a: number, b: number): number {
  if (Math.max(a, b) === COUNTER && Math.min(a, b) <= COUNTER_STEP) return COUNTER;
  const sum = plain(plain(a) + plain(b));
  return Number.isNaN(sum) ? Infinity : sum;
}

function add(a: Flow, b: Flow): Flow {
  const cancels = (a.high === Infinity && b.low === -Infinity) || (a.low === -Infinity && b.high === Infinity);
  const flags = ((a.kinds | b.kinds) & (NAN | FRACTION)) | (a.kinds & b.kinds & NEGATIVE_ZERO) | flagIf(cancels, NAN);
  return ofRange(-addUpperBounds(-a.low, -b.low), addUpperBounds(a.high, b.high), flags);
}

export function negate(flow: Flow): Flow {
  const constant = constantOf(flow);
  if (constant) return ofConstant(-Number(constant.value));
  return ofRange(-flow.high, -flow.low, (flow.kinds & (NAN | FRACTION)) | flagIf(hasZero(flow), NEGATIVE_ZERO));
}

function corners(a: Flow, b: Flow, combine: (x: number, y: number) => number): number[] {
  return [a.low, a.high].flatMap((x) => [b.low, b.high].map((y) => combine(plain(x), plain(y))));
}

function multiply(a: Flow, b: Flow): Flow {
  const inherited = (a.kinds | b.kinds) & (NAN | FRACTION);
  const isIndefinite = (hasZero(a) && hasInfinity(b)) || (hasZero(b) && hasInfinity(a));
  const zeroMeetsSign = (hasZero(a) && b.low < 0) || (hasZero(b) && a.low < 0) || may(join(a, b), NEGATIVE_ZERO);
  const underflows = (a.kinds & b.kinds & FRACTION) !== 0 && (a.low < 0 || b.low < 0);
  const flags = inherited | flagIf(isIndefinite, NAN) | flagIf(zeroMeetsSign || underflows, NEGATIVE_ZERO);
  return computed(
    corners(a, b, (x, y) => (x === 0 || y === 0 ? 0 : x * y)),
    flags,
  );
}

function divide(a: Flow, b: Flow): Flow {
  const isIndefinite = (hasZero(a) && hasZero(b)) || (hasInfinity(a) && hasInfinity(b));
  const isSigned = mayBeNegative(a) || mayBeNegative(b);
  // No finite divisor is large enough to make a whole number vanish.
  const staysApart = !may(a, FRACTION | NEGATIVE_ZERO) && b.low > 0 && !hasInfinity(b);
  const zeros = flagIf(isSigned && !staysApart, NEGATIVE_ZERO);
  const flags = FRACTION | ((a.kinds | b.kinds) & NAN) | flagIf(isIndefinite, NAN) | zeros;
  if (hasZero(b)) return ofRange(isSigned ? -Infinity : 0, Infinity, flags);
  return computed(
    corners(a, b, (x, y) => x / y),
    flags,
  );
}

function remainder(a: Flow, b: Flow): Flow {
  const inherited = (a.kinds | b.kinds) & (NAN | FRACTION);
  const flags = inherited | flagIf(hasZero(b) || hasInfinity(a), NAN) | flagIf(mayBeNegative(a), NEGATIVE_ZERO);
  const divisor = upperBound(b.high, -b.low);
  const limit = inherited & FRACTION || divisor === COUNTER ? divisor : Math.max(0, divisor - 1);
  return ofRange(a.low < 0 ? Math.max(a.low, -limit) : 0, a.high > 0 ? Math.min(a.high, limit) : 0, flags);
}

function power(a: Flow, b: Flow): Flow {
  const isNatural = isOnly(join(a, b), RANGE) && a.low >= 0 && b.low >= 0 && !hasInfinity(b);
  // The margin allows for a C library whose pow is not exact.
  return isNatural ? ofRange(0, plain(2 * Math.max(1, plain(a.high)) ** plain(b.high)), FRACTION) : ANY_NUMBER;
}

/** The range after wrapping into 32 bits that start at `lowest`. */
function wrapped(flow: Flow, lowest: number): Flow {
  const highest = lowest + 2 ** 32 - 1;
  if (flow.low < lowest || flow.high > highest) return ofRange(lowest, highest);
  const truncated = ofRange(Math.trunc(flow.low), Math.trunc(flow.high));
  return flow.kinds & NAN ? join(truncated, ofConstant(0)) : truncated;
}

const toInt32 = (flow: Flow): Flow => wrapped(flow, INT32.low);

function shiftCount(flow: Flow): Flow {
  const count = toInt32(flow);
  return count.low >= 0 && count.high <= 31 ? count : ofRange(0, 31);
}

function shiftRight(value: Flow, count: Flow): Flow {
  return computed(
    corners(value, shiftCount(count), (x, y) => Math.floor(x / 2 ** y)),
    0,
  );
}

function mergeBits(a: Flow, b: Flow): Flow {
  const size = 2 ** (32 - Math.clz32(Math.max(a.high, b.high, ~a.low, ~b.low)));
  return ofRange(a.low < 0 || b.low < 0 ? -size : 0, size - 1);
}

function and(a: Flow, b: Flow): Flow {
  const masks = [a, b].filter((flow) => flow.low >= 0);
  return masks.length > 0 ? ofRange(0, Math.min(...masks.map((flow) => flow.high))) : mergeBits(a, b);
}

function or(a: Flow, b: Flow): Flow {
  return constantOf(b)?.value === 0 ? a : mergeBits(a, b);
}

interface Rule {
  exact(a: number, b: number): number;
  range(a: Flow, b: Flow): Flow;
  isBitwise?: boolean;
}

const RULES: Record<Arithmetic, Rule> = {
  "+": { exact: (a, b) => a + b, range: add },
  "-": { exact: (a, b) => a - b, range: (a, b) => add(a, negate(b)) },
  "*": { exact: (a, b) => a * b, range: multiply },
  "/": { exact: (a, b) => a / b, range: divide },
  "%": { exact: (a, b) => a % b, range: remainder },
  "**": { exact: (a, b) => a ** b, range: power },
  "&": { exact: (a, b) => a & b, range: (a, b) => and(toInt32(a), toInt32(b)), isBitwise: true },
  "|": { exact: (a, b) => a | b, range: (a, b) => or(toInt32(a), toInt32(b)), isBitwise: true },
  "^": { exact: (a, b) => a ^ b, range: (a, b) => mergeBits(toInt32(a), toInt32(b)), isBitwise: true },
  "<<": {
    exact: (a, b) => a << b,
    range: (a, b) => {
      const shifted = corners(toInt32(a), shiftCount(b), (x, y) => x * 2 ** y);
      return toInt32(computed(shifted, 0));
    },
    isBitwise: true,
  },
  ">>": { exact: (a, b) => a >> b, range: (a, b) => shiftRight(toInt32(a), b), isBitwise: true },
  ">>>": { exact: (a, b) => a >>> b, range: (a, b) => shiftRight(wrapped(a, 0), b), isBitwise: true },
};

export function isBitwise(operator: Arithmetic): boolean {
  return RULES[operator].isBitwise === true;
}

function numeric(operator: Arithmetic, left: Flow, right: Flow): Flow {
  if (isEmpty(left) || isEmpty(right)) return EMPTY;
  if ((left.kinds | right.kinds) & BIGINT) {
    const bigInts = ofKinds(operator === ">>>" ? 0 : left.kinds & right.kinds & BIGINT);
    return join(numeric(operator, without(left, BIGINT), without(right, BIGINT)), bigInts);
  }
  const [a, b] = [toNumber(left), toNumber(right)];
  const rule = RULES[operator];
  const [x, y] = [constantOf(a), constantOf(b)];
  if (x && y) return ofConstant(rule.exact(Number(x.value), Number(y.value)));
  const hasRanges = (a.kinds & b.kinds & RANGE) !== 0;
  if (hasRanges || rule.isBitwise) return rule.range(a, b);
  return operator === "**" ? ANY_NUMBER : ofKinds(NAN);
}

export function arithmetic(operator: Arithmetic, left: Flow, right: Flow): Flow {
  if (operator !== "+" || !(may(left, STRING) || may(right, STRING))) return numeric(operator, left, right);
  return join(ANY_TEXT, numeric("+", without(left, STRING), without(right, STRING)));
}

/** For an operation that makes a BigInt of a BigInt. */
export function keepingBigInts(operand: Flow, onOthers: (others: Flow) => Flow): Flow {
  if (!(operand.kinds & BIGINT)) return onOthers(operand);
  return join(only(operand, BIGINT), isOnly(operand, BIGINT) ? EMPTY : onOthers(without(operand, BIGINT)));
}

function rounded(round: (x: number) => number, makesNegativeZero: boolean): (flow: Flow) => Flow {
  return (flow) => {
    if (!(flow.kinds & FRACTION)) return flow;
    const flags = (flow.kinds & (NAN | NEGATIVE_ZERO)) | flagIf(makesNegativeZero && flow.low < 0, NEGATIVE_ZERO);
    return ofRange(round(plain(flow.low)), round(plain(flow.high)), flags);
  };
}

function extreme(a: Flow, b: Flow, low: number, high: number, prefersZero = false): Flow {
  if (!(a.kinds & b.kinds & RANGE)) return ofKinds(NAN);
  return ofRange(low, high, (a.kinds | b.kinds) & ~flagIf(low > 0 || high < 0 || prefersZero, NEGATIVE_ZERO));
}

/** The Math functions whose ranges are worth knowing. */
export const MATH: Record<string, (a: Flow, b: Flow) => Flow> = {
  floor: rounded(Math.floor, false),
  ceil: rounded(Math.ceil, true),
  trunc: rounded(Math.trunc, true),
  round: rounded(Math.round, true),
  abs: (a) => ofRange(Math.max(0, a.low, -a.high), upperBound(a.high, -a.low), a.kinds & (NAN | FRACTION)),
  sqrt: (a) => {
    const flags = FRACTION | (a.kinds & (NAN | NEGATIVE_ZERO)) | flagIf(a.low < 0, NAN);
    return ofRange(Math.sqrt(Math.max(0, a.low)), Math.sqrt(Math.max(0, plain(a.high))), flags);
  },
  min: (a, b) => extreme(a, b, -upperBound(-a.low, -b.low), Math.min(a.high, b.high)),
  max: (a, b) =>
    extreme(a, b, Math.max(a.low, b.low), upperBound(a.high, b.high), !mayBeNegative(a) || !mayBeNegative(b)),
  imul: (a, b) => toInt32(without(multiply(toInt32(a), toInt32(b)), NEGATIVE_ZERO)),
};
