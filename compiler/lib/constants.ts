// The constants that the runtime's C shares with the compiler or the library. C reads each of them, with the prefix
// TS_, from runtime-c/core/constants.h, which scripts/constants.ts writes from this file.

/** The type numbers of the runtime's own cells, first those that keep a hash. A program's layouts come after them. */
export const TYPE_BIGINT = 1;
export const TYPE_STRING = 2;
export const TYPE_BYTES = 3;
export const TYPE_TABLE = 4;
export const TYPE_HANDLE = 5;
export const FIRST_PROGRAM_TYPE = 8;

/** The kinds of error that C raises. */
export const ERROR = 0;
export const TYPE_ERROR = 1;
export const RANGE_ERROR = 2;
export const REFERENCE_ERROR = 3;
export const SYNTAX_ERROR = 4;

/** The attributes of a property: how it differs from one that an assignment makes. */
export const READ_ONLY = 1;
/** Not enumerable. */
export const QUIET = 2;
/** Not configurable. */
export const PERMANENT = 4;
/** A built-in's getter and setter, which the program must take for a plain value. */
export const POSES_AS_DATA = 8;
/** A module's export is described as writable, though only its module can change it. */
export const EXPORTED = 16;

/** Of an array or a typed array, and in bytes of a buffer. */
export const MAX_LENGTH = 0x40000000;
/** An array that is given a greater length at once may turn sparse, and so may one that is stored to at this index. */
export const MAX_DENSE_LENGTH = 0x2000000;
export const MIN_SPARSE_INDEX = 0x10000;
export const MAX_STRING_LENGTH = 536870888;
/** The most bytes of elements that an array keeps in its own cell. */
export const MAX_OWN_ROOM = 96;
/** How many fields of each representation TS_FIELD reaches. */
export const NAMED_FIELDS = 24;

/** The bytes before a cell's fields, with 32-bit words and with 64-bit words. */
export const PREFIXES: Record<"plain" | "array" | "view", [number, number]> = {
  plain: [4, 4],
  array: [20, 24],
  view: [16, 24],
};

/** The bytes of a field or element in each representation, for both word sizes. C numbers them in this order. */
export const REP_SIZES: Record<"bool" | "i32" | "i64" | "f64" | "ref" | "value", [number, number]> = {
  bool: [1, 1],
  i32: [4, 4],
  i64: [8, 8],
  f64: [8, 8],
  ref: [4, 8],
  value: [8, 8],
};

/** The bytes of each type of a typed array's elements. C numbers them in this order. */
export const VIEW_SIZES = {
  int8: 1,
  uint8: 1,
  clamped: 1,
  int16: 2,
  uint16: 2,
  int32: 4,
  uint32: 4,
  float32: 4,
  float64: 8,
  bigint64: 8,
  biguint64: 8,
  float16: 2,
};

/** A regular expression has a bit for each of these flags. */
export const RE_FLAG_LETTERS = "dgimsuvy";
export const RE_HAS_INDICES = 1;
export const RE_GLOBAL = 2;
export const RE_IGNORE_CASE = 4;
export const RE_MULTILINE = 8;
export const RE_DOT_ALL = 16;
export const RE_UNICODE_FLAG = 32;
export const RE_UNICODE_SETS = 64;
export const RE_STICKY = 128;
/** Either of the flags under which a surrogate pair is one character. */
export const RE_UNICODE = RE_UNICODE_FLAG | RE_UNICODE_SETS;

export const RE_GUARD_WORDS = 9;
/** As the greatest number of repeats. */
export const RE_UNBOUNDED = 0x7fffffff;

/** The matcher's operations, with the number of words that follow each. C numbers them in this order. */
export const RE_OPERATIONS = {
  unit: 1, // unit
  set: 1, // set
  setBehind: 1, // set
  run: 4 + RE_GUARD_WORDS, // set, min, max, whether it may give characters back, guard of what follows
  jump: 1, // target
  branch: 1 + RE_GUARD_WORDS, // target to take unless there is a next unit and it passes, guard
  tryNext: 1 + RE_GUARD_WORDS, // target to try on failure, guard of the next instruction
  tryTarget: 1 + RE_GUARD_WORDS, // target to try first, guard of the target
  note: 1, // register, which gets the position and is never restored
  mark: 1, // register, which gets the position
  store: 2, // register, value
  increment: 1, // register
  jumpIfBelow: 3, // target, register, limit
  progress: 2, // register of the marked position, target if it has moved
  textStart: 0,
  textEnd: 0,
  lineStart: 0,
  lineEnd: 0,
  boundary: 2, // set of word characters, whether a boundary is wanted
  reference: 2, // group, 1 if it lies behind plus RE_IGNORE_CASE if that holds there
  look: 1, // first of two registers, which get the stack's depth and the position
  lookSucceeded: 1, // the same register
  lookRefuted: 1, // the same register
  fail: 0,
  done: 0,
};

/** What can be taken out of a TLS engine. */
export const TLS_RECORDS = 0;
export const TLS_PLAINTEXT = 1;
export const TLS_CHAIN = 2;
export const TLS_SESSION = 3;

/** Added to a child's exit code, to tell it from the number of a signal. */
export const CHILD_EXITED = 0x100;

/** The units that a frame takes in a captured stack trace, and the most frames that one holds. */
export const TRACE_FRAME_SIZE = 3;
export const MAX_TRACE_FRAMES = 200;
