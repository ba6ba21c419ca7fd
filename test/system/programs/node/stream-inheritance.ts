// @ts-nocheck
// The ways in which old packages build on emitters and streams.
import EventEmitter from "node:events";
import Stream, { Duplex, PassThrough, Readable, Transform, Writable } from "node:stream";
import { StringDecoder } from "node:string_decoder";

function inherits(child, parent) {
  Object.setPrototypeOf(child.prototype, parent.prototype);
}

function Clock() {
  EventEmitter.call(this);
}
inherits(Clock, EventEmitter);
function Lazy() {}
Lazy.prototype = Object.create(EventEmitter.prototype);
function Copied() {}
for (const key in EventEmitter.prototype) Copied.prototype[key] = EventEmitter.prototype[key];
const application = Object.assign(() => {}, EventEmitter.prototype);
for (const emitter of [new Clock(), new Clock(), new Lazy(), new Lazy(), new Copied(), application]) {
  emitter.once("tick", function (count) {
    console.log(count, this === emitter);
  });
  console.log(emitter.listenerCount("tick"), emitter.emit("tick", 1), emitter.emit("tick", 2));
  console.log(emitter instanceof EventEmitter);
}

function Old() {
  Stream.call(this);
  this.readable = true;
}
inherits(Old, Stream);

function Upper(options) {
  if (!(this instanceof Upper)) return new Upper(options);
  Transform.call(this, options);
  this._readableState.objectMode = true;
}
inherits(Upper, Transform);
Upper.prototype._transform = function (chunk, _, done) {
  done(null, { text: chunk.toString().toUpperCase() });
};
Upper.prototype._flush = function (done) {
  done(null, { ended: this._writableState.ended });
};

function Printer() {
  Stream.Writable.call(this, { objectMode: true });
}
inherits(Printer, Writable);
Printer.prototype._write = (chunk, _, done) => done(console.log(chunk));

const old = new Old();
const printer = old
  .pipe(Upper())
  .pipe(PassThrough({ objectMode: true }))
  .pipe(new Printer());
old.emit("data", "one");
old.emit("data", "two");
old.emit("end");
await EventEmitter.once(printer, "close");
for (const stream of [old, Upper(), printer, new Duplex(), new Readable()])
  console.log([Stream, Readable, Writable, Duplex, Printer].map((kind) => stream instanceof kind).join());

class Counter extends Stream.Readable {
  count = 0;
  _read() {
    this.push(this.count++ < 3 ? `${this.count}` : null);
  }
}
for await (const chunk of new Counter({ encoding: "hex" })) console.log(chunk);
const numbers = Readable.from([1, Promise.resolve(2), 3]);
for await (const number of numbers) if (console.log(number) || number === 2) break;
console.log(numbers.destroyed);

function Decoder() {
  StringDecoder.call(this, "utf8");
}
Decoder.prototype = StringDecoder.prototype;
const decoder = new Decoder();
console.log(decoder.write(Buffer.from([0x61, 0xc3])), decoder.end(Buffer.from([0xa9])));
