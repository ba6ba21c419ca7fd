import { __assign, __awaiter, __extends, __generator, __rest, __spreadArray } from "tslib";

function Base() {}
Base.prototype.hello = () => "hello";
function Derived() {}
__extends(Derived, Base);
console.log(
  new Derived().hello(),
  __assign({ a: 1 }, { b: 2 }),
  __rest({ a: 1, b: 2 }, ["a"]),
  __spreadArray([1], [2, 3], true),
);
console.log(
  await __awaiter(undefined, undefined, undefined, function () {
    return __generator(this, (state) => (state.label === 0 ? [4, Promise.resolve(5)] : [2, state.sent() + 1]));
  }),
);
