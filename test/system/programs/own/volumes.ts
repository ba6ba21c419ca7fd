// Trials of what differs between a Mac's volumes and releases. The first argument names one.
import fs from "node:fs";
import { sleep } from "tsc2c:io";
import { exchangeData } from "tsc2c:mac";
import { connect, endWriting, listen } from "tsc2c:sockets";
import { Database } from "tsc2c:sqlite";

const [trial, operand] = process.argv.slice(2);

function outcomeOf(work: () => unknown): string {
  try {
    return String(work());
  } catch (error: any) {
    return error.code;
  }
}

function open(busyTimeoutMs: number): Database {
  return new Database("counter.db", { busyTimeoutMs });
}

function count(database: Database): number | undefined {
  return database.get("SELECT n FROM counter", [], (row) => row.number(0));
}

/** Says so, and keeps whatever locks it has until it is killed or its input ends. */
function hold(): void {
  console.log("holding");
  fs.readFileSync(0);
}

if (trial === "exchange") {
  console.log(exchangeData("draft", "file"));
  fs.unlinkSync("draft");
} else if (trial === "touch") {
  fs.writeFileSync("file", "x");
  console.log(fs.statSync("file").mtimeMs, fs.fstatSync(fs.openSync("file", "r")).mtimeMs);
} else if (trial === "time") {
  console.log(fs.statSync("file").mtimeMs, fs.fstatSync(fs.openSync("file", "r")).mtimeMs);
} else if (trial === "name") {
  const name = operand === "emoji" ? "\u{1f600}" : "caf\udc8e";
  fs.writeFileSync("file", "x");
  const calls = [
    () => fs.statSync(name),
    () => fs.unlinkSync(name),
    () => fs.mkdirSync(name),
    () => fs.renameSync("file", name),
    () => fs.linkSync("file", name),
    () => fs.symlinkSync("file", name),
  ];
  console.log(calls.map(outcomeOf).join(" "));
  fs.writeFileSync(name, "");
} else if (trial === "reset") {
  const listener = listen(0);
  const socket = await connect("127.0.0.1", listener.port);
  (await listener.accept())?.close();
  listener.close();
  await socket.write(new Uint8Array(1));
  await sleep(100);
  console.log(outcomeOf(() => endWriting(socket)));
} else if (trial === "zone") {
  console.log([1900, 2001].flatMap((year) => [0, 6].map((month) => new Date(year, month).getTimezoneOffset())).join());
} else if (trial === "create") {
  open(0).exec("CREATE TABLE counter(n); INSERT INTO counter VALUES (0)");
} else if (trial === "add") {
  // The file is guarded by nothing but the transaction.
  const database = open(120_000);
  for (let i = 0; i < Number(operand); i++) {
    database.transaction(() => {
      fs.writeFileSync("turn", "", { flag: "wx" });
      database.run("UPDATE counter SET n = ?", [(count(database) ?? 0) + 1]);
      fs.unlinkSync("turn");
    });
    count(database);
  }
} else if (trial === "try") {
  const database = open(0);
  const calls = [
    () => count(database),
    () => database.transaction(() => "began"),
    () => database.run("UPDATE counter SET n = n + 1"),
  ];
  console.log(calls.map(outcomeOf).join(" "));
} else if (trial === "twice") {
  const [one, other] = [open(0), open(0)];
  one.transaction(() => console.log(outcomeOf(() => other.transaction(() => "began"))));
  one.exec("BEGIN IMMEDIATE");
  one.close();
  console.log(other.transaction(() => "began"));
} else if (trial === "read") {
  open(0).each("SELECT n FROM counter", [], hold);
} else if (trial === "reserve") {
  const database = open(0);
  database.exec("BEGIN IMMEDIATE; UPDATE counter SET n = -1");
  hold();
  console.log(outcomeOf(() => database.exec("COMMIT")));
} else if (trial === "spill") {
  const database = open(0);
  database.exec("PRAGMA cache_size = 5; BEGIN; UPDATE counter SET n = -1; CREATE TABLE filler(x)");
  for (let i = 0; i < 100; i++) database.run("INSERT INTO filler VALUES (?)", ["y".repeat(3000)]);
  hold();
}
