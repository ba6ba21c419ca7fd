// @ts-nocheck
// Calls of a compiler's helper are taken for class fields, but not those of a function that only looks like it.
const _toPropertyKey = (key) => (typeof key === "symbol" ? key : `${key}`);
function _defineProperty(obj, key, value) {
  key = _toPropertyKey(key);
  if (key in obj) {
    Object.defineProperty(obj, key, { value: value, enumerable: true, configurable: true, writable: true });
  } else {
    obj[key] = value;
  }
  return obj;
}
function _definePropertyHidden(obj, key, value) {
  key = _toPropertyKey(key);
  if (key in obj) {
    Object.defineProperty(obj, key, { value: value, enumerable: false, configurable: true, writable: true });
  } else {
    obj[key] = value;
  }
  return obj;
}
var __defProp = Object.defineProperty;
var __defNormalProp = (obj, key, value) =>
  key in obj
    ? __defProp(obj, key, { enumerable: true, configurable: true, writable: true, value })
    : (obj[key] = value);
var __publicField = (obj, key, value) => __defNormalProp(obj, typeof key !== "symbol" ? key + "" : key, value);

class Base {
  constructor(size) {
    _defineProperty(this, "size", void 0);
    _defineProperty(this, "label", void 0);
    _defineProperty(this, "twice", () => this.size * 2);
    _defineProperty(this, "early", this.twice());
    this.size = size;
  }
  set guarded(value) {
    console.log("setter", value);
  }
}
class Derived extends Base {
  constructor() {
    super(4);
    _defineProperty(this, "guarded", this.size);
    _defineProperty(this, "early", void 0);
    _definePropertyHidden(this, "label", "hidden");
    _defineProperty(this, "late", 1);
  }
}
const mixin = (Parent) =>
  class extends Parent {
    constructor() {
      super(5);
      __publicField(this, "size");
      __publicField(this, "list", [this.size]);
    }
  };
for (const made of [new Base(3), new Derived(), new (mixin(Base))()])
  console.log(Object.entries(made), made.twice(), made.label);
