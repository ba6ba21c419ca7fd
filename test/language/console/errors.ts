class HttpError extends Error {
  status = 500;
}
class Odd extends Error {}
console.log(new Error("plain"), new TypeError(), new HttpError("h"), new Odd("o"), { nested: new Error("two\nlines") });
console.log(Object.assign(new Error("coded"), { code: "E1" }), new AggregateError([new Error("a")], "many"));
