// The objects in JSON come in a few shapes. Once the parser has seen one, it recognises each key by its spelling and
// copies a ready table, with no new strings and no hashing.
import type { Handle } from "../intrinsics.ts";

// Past these, the keys are probably data.
const MAX_KEYS = 32;
const MAX_SPELLING = 64;
const MAX_ALTERNATIVES = 12;
const MAX_SHAPES = 512;

/** The keys with which some object began. */
export class Shape {
  readonly parent: Shape | undefined;
  readonly size: number;
  /** The last of the keys, and its text from the opening quote to the colon. */
  readonly key: string;
  readonly spelling: string;
  /** The shapes that have one more key are a list, linked by `alternative`. */
  longer: Shape | undefined;
  alternative: Shape | undefined;
  /** The empty shape of the objects that lie under this key. */
  inner: Shape = this;
  /** A table of these keys, once an object has ended with them. */
  table: Handle | undefined;

  constructor(parent: Shape | undefined, key: string, spelling: string) {
    this.parent = parent;
    this.size = parent === undefined ? 0 : (parent.size + 1) & 0xff;
    this.key = key;
    this.spelling = spelling;
  }
}

const emptyShapes = new Map<string, Shape>();
let count = 0;

function emptyShapeUnder(key: string): Shape {
  const shape = emptyShapes.get(key) ?? new Shape(undefined, "", "");
  emptyShapes.set(key, shape);
  return shape;
}

/** Where a document starts. A full store is emptied, since new documents may have other shapes. */
export function firstShape(): Shape {
  if (count >= MAX_SHAPES) {
    emptyShapes.clear();
    count = 0;
  }
  return emptyShapeUnder("");
}

/** Records a shape with one more key, unless there are too many. */
export function lengthen(shape: Shape, key: string, spelling: string): Shape | undefined {
  let alternatives = 0;
  for (let other = shape.longer; other !== undefined; other = other.alternative) alternatives++;
  if (count >= MAX_SHAPES || shape.size >= MAX_KEYS || spelling.length > MAX_SPELLING) return undefined;
  if (alternatives >= MAX_ALTERNATIVES) return undefined;
  const longer = new Shape(shape, key, spelling);
  longer.inner = emptyShapeUnder(key);
  longer.alternative = shape.longer;
  shape.longer = longer;
  count++;
  return longer;
}
