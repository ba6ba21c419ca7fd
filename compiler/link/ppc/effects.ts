// What each instruction reads and writes. One that is not listed here is taken to touch everything.
import { memoize } from "../../memoize.ts";
import { opcodeOf } from "./code.ts";

export interface Effects {
  /** General registers, a bit for each. */
  reads: number;
  writes: number;
  /** The other state, in the bits below. */
  readsState: number;
  writesState: number;
  /** The registers that one field names as both read and written. */
  updates: number;
  /** The positions of the fields that name general registers: those only read, and all. */
  sources: number[];
  fields: number[];
}

export const [FIRST_CONDITION, OTHER_CONDITIONS, CARRY, FLOATS, MEMORY] = [1, 2, 4, 8, 16];
export const STACK_POINTER = 1 << 1;
export const UNKNOWN: Effects = {
  reads: -1,
  writes: -1,
  readsState: -1,
  writesState: -1,
  updates: -1,
  sources: [],
  fields: [],
};

/** The positions of the three register fields. */
export const [D, A, B] = [21, 16, 11];

export function registerAt(word: number, field: number): number {
  return (word >>> field) & 31;
}

export function withRegister(word: number, field: number, register: number): number {
  return ((word & ~(31 << field)) | (register << field)) >>> 0;
}

interface Form {
  result?: number;
  updated?: number;
  sources: number[];
  readsState?: number;
  writesState?: number;
  /** Whether the lowest bit asks for the result to be compared with zero. */
  mayRecord?: boolean;
  /** Whether 0 in field A means the number, not the register. */
  hasBase?: boolean;
  compares?: boolean;
}

function table(...rows: [number[], Form][]): Map<number, Form> {
  return new Map(rows.flatMap(([codes, form]) => codes.map((code): [number, Form] => [code, form])));
}

const BY_OPCODE = table(
  [[7], { result: D, sources: [A] }], // mulli
  [[8, 12], { result: D, sources: [A], writesState: CARRY }], // subfic, addic
  [[10, 11], { sources: [A], compares: true }],
  [[14, 15], { result: D, sources: [A], hasBase: true }], // addi, addis
  [[13], { result: D, sources: [A], writesState: CARRY | FIRST_CONDITION }], // addic.
  [[20], { updated: A, sources: [D], mayRecord: true }], // rlwimi
  [[21], { result: A, sources: [D], mayRecord: true }], // rlwinm
  [[24, 25, 26, 27], { result: A, sources: [D] }], // ori, oris, xori, xoris
  [[28, 29], { result: A, sources: [D], writesState: FIRST_CONDITION }], // andi., andis.
  [[32, 34, 40, 42], { result: D, sources: [A], hasBase: true, readsState: MEMORY }],
  [[36, 38, 44], { sources: [D, A], hasBase: true, writesState: MEMORY }],
  [[33, 35, 41, 43], { result: D, updated: A, sources: [], readsState: MEMORY }],
  [[37, 39, 45], { updated: A, sources: [D], writesState: MEMORY }],
  [[48, 50], { sources: [A], hasBase: true, readsState: MEMORY, writesState: FLOATS }],
  [[52, 54], { sources: [A], hasBase: true, readsState: FLOATS, writesState: MEMORY }],
);

const OPCODE_INTEGER = 31;
const INTEGER = table(
  [[0, 32], { sources: [A, B], compares: true }],
  [[11, 40, 75, 235, 266, 459, 491], { result: D, sources: [A, B], mayRecord: true }], // add, subtract, multiply, divide
  [[8, 10, 136, 138], { result: D, sources: [A, B], mayRecord: true, readsState: CARRY, writesState: CARRY }],
  [[200, 202, 232, 234], { result: D, sources: [A], mayRecord: true, readsState: CARRY, writesState: CARRY }],
  [[104], { result: D, sources: [A], mayRecord: true }], // neg
  [[24, 28, 60, 124, 284, 316, 412, 444, 476, 536], { result: A, sources: [D, B], mayRecord: true }], // logic, shifts
  [[26, 922, 954], { result: A, sources: [D], mayRecord: true }], // cntlzw, extsh, extsb
  [[792], { result: A, sources: [D, B], mayRecord: true, writesState: CARRY }], // sraw
  [[824], { result: A, sources: [D], mayRecord: true, writesState: CARRY }], // srawi
  [[23, 87, 279, 343], { result: D, sources: [A, B], hasBase: true, readsState: MEMORY }],
  [[151, 215, 407], { sources: [D, A, B], hasBase: true, writesState: MEMORY }],
  [[535, 599], { sources: [A, B], hasBase: true, readsState: MEMORY, writesState: FLOATS }],
  [[663, 727], { sources: [A, B], hasBase: true, readsState: FLOATS, writesState: MEMORY }],
  [[19], { result: D, sources: [], readsState: FIRST_CONDITION | OTHER_CONDITIONS }], // mfcr
  // Moves to and from special registers. Claiming every other state keeps them in their place.
  [[339], { result: D, sources: [], writesState: ~FIRST_CONDITION }],
  [[467], { sources: [D], writesState: ~FIRST_CONDITION }],
);

const OPCODES_FLOAT = [59, 63];
const FLOAT: Form = { sources: [], readsState: FLOATS, writesState: FLOATS };
const FLOAT_COMPARISON: Form = { sources: [], readsState: FLOATS, compares: true };
/** fcmpu, then frsp, fctiwz, fneg, fmr and fabs. Arithmetic has 18 or more in the lower five bits of this code. */
const FLOAT_COMPARISON_CODE = 0;
const FLOAT_MOVE_CODES = [12, 15, 40, 72, 264];

function formOf(word: number): Form | undefined {
  const [opcode, extended] = [opcodeOf(word), (word >>> 1) & 0x3ff];
  if (opcode === OPCODE_INTEGER) return INTEGER.get(extended);
  if (!OPCODES_FLOAT.includes(opcode) || word & 1) return BY_OPCODE.get(opcode);
  if (extended === FLOAT_COMPARISON_CODE) return FLOAT_COMPARISON;
  return (extended & 31) >= 18 || FLOAT_MOVE_CODES.includes(extended) ? FLOAT : undefined;
}

function describe(word: number): Effects {
  const maskOf = (fields: (number | undefined)[]): number =>
    fields.reduce<number>((mask, field) => (field === undefined ? mask : mask | (1 << registerAt(word, field))), 0);
  const form = formOf(word);
  if (!form) return UNKNOWN;
  const sources = form.sources.filter((field) => !(form.hasBase && field === A && registerAt(word, A) === 0));
  const { result, updated } = form;
  let writesState = form.writesState ?? 0;
  if (form.compares) writesState |= registerAt(word, D) >> 2 === 0 ? FIRST_CONDITION : OTHER_CONDITIONS;
  if (form.mayRecord && word & 1) writesState |= FIRST_CONDITION;
  return {
    reads: maskOf([...sources, updated]),
    writes: maskOf([result, updated]),
    readsState: form.readsState ?? 0,
    writesState,
    updates: maskOf([updated]),
    sources,
    fields: [...sources, result, updated].filter((field) => field !== undefined),
  };
}

const described = new Map<number, Effects>();

export function effectsOf(word: number): Effects {
  // A signed key needs no box.
  return described.get(word | 0) ?? memoize(described, word | 0, () => describe(word));
}

/** Whether the two give the same results in either order. */
export function commute(a: Effects, b: Effects): boolean {
  if (a === UNKNOWN || b === UNKNOWN) return false;
  // Memory below the stack pointer is not the program's, so nothing passes a change of it.
  if ((a.writes | b.writes) & STACK_POINTER) return false;
  const registers = (a.writes & (b.reads | b.writes)) | (b.writes & a.reads);
  return (registers | (a.writesState & (b.readsState | b.writesState)) | (b.writesState & a.readsState)) === 0;
}
