// Tries the tsc2c module that the first argument names, and prints what it finds as JSON.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { concatBytes, countByte, decodeUtf8, encodeHex, encodeUtf8, findByte, findBytes } from "tsc2c:bytes";
import { startChild } from "tsc2c:child";
import { deriveKey, hmacSha256, seal, sha256, unseal } from "tsc2c:crypto";
import { flushOutput, type Stream, type SystemError, sleep, standardInput } from "tsc2c:io";
import { exchangeData, macOsVersion, readFinderInfo, writeFinderInfo } from "tsc2c:mac";
import { addKeystroke, hasEntropy, randomBytes, useSeedFile } from "tsc2c:random";
import { onSignal } from "tsc2c:signals";
import { connect, endWriting, listen, lookup } from "tsc2c:sockets";
import { Database } from "tsc2c:sqlite";
import { isTerminal, setRawMode, terminalSize } from "tsc2c:terminal";

async function readAll(stream: Stream | undefined): Promise<string> {
  const pieces: Uint8Array[] = [];
  for (let bytes = await stream?.read(); bytes !== undefined; bytes = await stream?.read()) pieces.push(bytes);
  return decodeUtf8(concatBytes(pieces));
}

function codeOf(work: () => void): string {
  try {
    work();
    return "no error";
  } catch (error) {
    return (error as SystemError).code;
  }
}

function bytes() {
  const text = encodeUtf8("needle in a nest of needles");
  const needle = encodeUtf8("needle");
  return [
    findBytes(text, needle),
    findBytes(text, needle, 1),
    findBytes(text, needle, 21),
    findByte(text, 32, -5),
    countByte(text, 101),
  ];
}

function crypto() {
  const [password, salt, nonce] = ["password", "salt", "twelve bytes"].map(encodeUtf8);
  const key = deriveKey(password, salt, 100);
  const sealed = seal(key, nonce, password, salt);
  const results = [
    sha256(password),
    hmacSha256(salt, password),
    key,
    sealed,
    unseal(key, nonce, sealed, salt),
    unseal(key, nonce, sealed),
  ];
  return [...results.map((result) => result && encodeHex(result)), codeOf(() => seal(salt, nonce, password))];
}

function sqlite() {
  const database = new Database("notes.db");
  database.exec("CREATE TABLE notes (id INTEGER PRIMARY KEY, text TEXT UNIQUE, size REAL, data BLOB)");
  const add = (text: string) =>
    database.run("INSERT INTO notes VALUES (NULL, ?, ?, ?)", [text, text.length / 2, text ? encodeUtf8(text) : null]);
  const errors = database.transaction(() => {
    for (const text of ["é'); DROP TABLE notes; --\0😀", ""]) add(text);
    return [
      codeOf(() => database.transaction(() => add("undone") + add(""))),
      codeOf(() => database.run("SELECT 1; SELECT 2")),
      codeOf(() => database.run("SELECT ?")),
      codeOf(() => database.get("SELECT 1", [], (row) => row.text(1))),
      codeOf(() => new Database("notes.db", { busyTimeoutMs: 0 }).exec("DELETE FROM notes")),
    ];
  });
  const count = "SELECT count(*) FROM notes";
  const nested = database.all(
    count,
    [],
    (row) => row.number(0) + (database.get(count, [], (inner) => inner.number(0)) ?? 0),
  );
  const rows = database.all("SELECT text, size, data FROM notes ORDER BY id", [], (row) => [
    row.text(0),
    row.number(1),
    row.isNull(2) || row.bytes(2).length,
  ]);
  database.close();
  writeFileSync("other.db", "not a database, though long enough to look like one");
  errors.push(
    codeOf(() => database.run(count)),
    codeOf(() => new Database("other.db").run(count)),
    codeOf(() => new Database("no/where")),
  );
  return { rows, nested, errors };
}

async function sockets() {
  const listener = listen(0);
  const client = await connect("localhost", listener.port);
  const server = await listener.accept();
  const received = readAll(server);
  await Promise.all([client.write(encodeUtf8("a".repeat(3_000_000))), client.write(encodeUtf8("z"))]);
  endWriting(client);
  const text = await received;
  const [unanswered, unaccepted] = [client.read(), listener.accept()];
  client.close();
  listener.close();
  return [
    lookup("localhost"),
    text.length,
    text.indexOf("z"),
    (await unanswered) === undefined,
    (await unaccepted) === undefined,
  ];
}

async function child() {
  const shell = startChild("sh", ["-c", "sleep 600 & echo out; echo err >&2; pwd >&3; exit 5"], {
    cwd: "/usr",
    stdio: ["ignore", "pipe", "stdout", "pipe"],
    isolation: "session",
  });
  const exit = await shell.exited;
  // The pipes end only when the group's other member has gone.
  const wasRunning = shell.kill("SIGKILL");
  return [
    exit,
    wasRunning,
    await readAll(shell.stdout),
    await readAll(shell.channels[3]),
    codeOf(() => startChild("/dev/null")),
  ];
}

async function signals() {
  const heard: string[] = [];
  const stop = onSignal("SIGTERM", () => heard.push("SIGTERM"));
  const other = startChild("sh", ["-c", `kill -TERM ${process.pid}; kill -TERM $$; sleep 5`]);
  while (heard.length === 0) await sleep(10);
  stop();
  return [heard, await other.exited];
}

function names() {
  return readdirSync(".").map((name) => [name, readFileSync(name, "utf8")]);
}

function mac() {
  writeFileSync("one", "1");
  writeFileSync("two", "2");
  const info = readFinderInfo("one");
  info?.set(encodeUtf8("TEXTttxt"));
  if (info) writeFinderInfo("one", info);
  const exchanged = exchangeData("one", "two");
  const after = readFinderInfo("one");
  return [
    macOsVersion(),
    process.platform,
    exchanged,
    readFileSync("one", "utf8"),
    after && decodeUtf8(after.subarray(0, 8)),
  ];
}

function random() {
  useSeedFile("entropy");
  try {
    return encodeHex(randomBytes(16));
  } catch (error) {
    return (error as Error).message;
  }
}

function keystrokes() {
  useSeedFile("entropy");
  const held = [0, 0, 0].map(() => addKeystroke(encodeUtf8("a")));
  let count = 1;
  for (; !hasEntropy(); count++) addKeystroke(encodeUtf8(`${count}`));
  return [held, count];
}

async function terminal() {
  setRawMode(true);
  console.log("ready");
  flushOutput();
  return [isTerminal(0), terminalSize(), [...((await standardInput().read()) ?? [])]];
}

const trials: Record<string, () => unknown> = {
  bytes,
  crypto,
  sqlite,
  sockets,
  child,
  signals,
  names,
  mac,
  random,
  keystrokes,
  terminal,
};
console.log(JSON.stringify(await trials[process.argv[2]]()));
