// Parsing and formatting numbers, and copying objects: a CSV ledger that is read, updated and printed.

interface Entry {
  id: number;
  account: string;
  memo: string;
  amount: number;
  cleared: boolean;
}

const ACCOUNTS = ["rent", "food", "travel", "books", "salary", "café"];
const MEMOS = ["monthly", '"quoted, with comma"', "one-off", "refund", ""];

let seed = 4409;
function nextInt(limit: number): number {
  seed = (seed * 48271) % 2147483647;
  return seed % limit;
}

function makeCsv(rows: number): string {
  let text = "";
  for (let id = 0; id < rows; id++) {
    const amount = (nextInt(200000) - 90000) / 100;
    text += `${id},${ACCOUNTS[nextInt(ACCOUNTS.length)]},${MEMOS[nextInt(MEMOS.length)]},${amount},${nextInt(2) === 0}\n`;
  }
  return text;
}

function fieldsOf(line: string): string[] {
  const fields: string[] = [];
  let field = "";
  let isQuoted = false;
  for (let index = 0; index < line.length; index++) {
    const character = line.charAt(index);
    if (character === '"') isQuoted = !isQuoted;
    else if (character !== "," || isQuoted) field += character;
    else {
      fields.push(field);
      field = "";
    }
  }
  fields.push(field);
  return fields;
}

function parse(line: string): Entry {
  const [id, account, memo, amount, cleared] = fieldsOf(line);
  return { id: parseInt(id, 10), account, memo, amount: Number(amount), cleared: cleared === "true" };
}

function print(entry: Entry): string {
  return `${String(entry.id).padStart(6, "0")} ${entry.account.padEnd(8)} ${entry.amount.toFixed(2).padStart(10)} ${entry.memo}`;
}

let checksum = 0;
let balance = 0;
for (let month = 0; month < 60; month++) {
  const entries = makeCsv(4000).trimEnd().split("\n").map(parse);
  const taxed = entries.map((entry) =>
    entry.cleared ? entry : { ...entry, amount: entry.amount * 1.075, cleared: true },
  );
  const report = taxed.map(print).join("\n");
  for (const entry of taxed) balance += entry.amount;
  checksum = (checksum * 31 + report.length + report.indexOf("-899.") + `${balance}`.length) % 1000000007;
}
console.log(`balance ${balance}`);
console.log(`checksum ${checksum}`);
