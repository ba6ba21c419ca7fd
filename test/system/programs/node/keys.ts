// @ts-nocheck
import { EventEmitter } from "node:events";
import readline from "node:readline";
import { createInterface } from "node:readline/promises";
import { setTimeout as sleep } from "node:timers/promises";

class Keyboard extends EventEmitter {
  pause() {}
  resume() {}
  setRawMode(isRaw) {
    console.log("raw", isRaw);
  }
  type(keys) {
    for (const key of keys) this.emit("data", Buffer.from(key));
  }
}

class Screen extends EventEmitter {
  columns = 20;
  text = "";
  write(text) {
    this.text += text;
  }
}

const keyboard = new Keyboard();
readline.emitKeypressEvents(keyboard, { escapeCodeTimeout: 1 });
keyboard.on("keypress", (text, key) => console.log(JSON.stringify([text, key])));
const escaped = "[A OB [1;5C [1;2D [H OF [3~ [5;3~ [15~ [24~ OP [Z [[B [a Oc [2$ [7^ [200~ [9~ [X b B \r \x7f . \x1b[A";
keyboard.type(["aZ7 é😀?\r\n\t\b\x7f\x01\x1a\0", ...escaped.split(" ").map((rest) => `\x1b${rest}`)]);
keyboard.type(["\x1b", "[", "1;", "5", "Ax", "\x1b"]);
await sleep(20);

const [input, output] = [new Keyboard(), new Screen()];
const completer = (line) => [["apple", "apply", "banana"].filter((word) => word.startsWith(line)), line];
const reader = createInterface({ input, output, terminal: true, completer });
reader.on("line", (line) => console.log("line", [line])).on("SIGINT", () => console.log("interrupted"));
reader.on("close", () => console.log("closed", reader.history));
const [up, down, right, left] = ["A", "B", "C", "D"].map((letter) => `\x1b[${letter}`);
reader.prompt();
const edits = [
  "one two.three",
  left,
  left,
  "X",
  "\x7f",
  "\x1b[3~",
  "\x01",
  right,
  "\x04",
  "\x05",
  "\x17",
  "\x1bb",
  "\x1bd",
];
edits.push(
  "漢字😀 and more that wraps",
  left,
  "\x01",
  "\x1bf",
  "\x0b",
  "\x19",
  "\r",
  "\n",
  "second\r",
  up,
  up,
  up,
  down,
  down,
);
edits.push(down, "s", up, "\x15", "\x0c", "\x03");
for (const keys of [...edits, "a", "\t", "\t", "\r"]) {
  input.type(keys);
  await sleep(0);
  console.log(JSON.stringify([keys, reader.line, reader.cursor, reader.getCursorPos(), output.text]));
  output.text = "";
}
const answer = reader.question("\x1b[1mname?\x1b[0m ");
reader.write("Zoe!");
reader.write(null, { ctrl: true, name: "h" });
input.type(["\r"]);
console.log(await answer, [reader.getPrompt(), output.text]);
const aborter = new AbortController();
const abandoned = reader.question("? ", aborter).catch((error) => error.name);
aborter.abort();
console.log(await abandoned);
input.type(["\x04"]);
