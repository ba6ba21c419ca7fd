// Keeps short notes in ~/.notes.db.
//
//   notes add WORDS...
//   notes list [WORDS...]
//   notes remove NUMBER
import { homedir } from "node:os";
import { join } from "node:path";
import { Database } from "tsc2c:sqlite";

function fail(message: string): never {
  console.error(message);
  process.exit(1);
}

const [command, ...words] = process.argv.slice(2);
const text = words.join(" ");
const database = new Database(join(homedir(), ".notes.db"));
database.exec("CREATE TABLE IF NOT EXISTS notes (id INTEGER PRIMARY KEY, written TEXT NOT NULL, text TEXT NOT NULL)");

if (command === "add" && text !== "") {
  database.run("INSERT INTO notes (written, text) VALUES (?, ?)", [new Date().toISOString(), text]);
  console.log(`Added note ${database.lastInsertId}.`);
} else if (command === "list") {
  database.each("SELECT id, written, text FROM notes WHERE instr(lower(text), lower(?)) ORDER BY id", [text], (row) => {
    console.log(`${row.text(0).padStart(4)}  ${row.text(1).slice(0, 10)}  ${row.text(2)}`);
  });
} else if (command === "remove") {
  if (database.run("DELETE FROM notes WHERE id = ?", [Number(text)]) === 0) fail(`There is no note ${text}.`);
} else {
  fail("usage: notes add WORDS... | list [WORDS...] | remove NUMBER");
}
database.close();
