import EventEmitter from "eventemitter3";

const emitter = new EventEmitter();
emitter
  .once("a", (x, y) => console.log("once", x, y))
  .on(
    "a",
    function (x) {
      console.log(this.name, x);
    },
    { name: "context" },
  );
console.log(emitter.emit("a", 1, 2), emitter.emit("a", 3), emitter.emit("b"), emitter.eventNames());
