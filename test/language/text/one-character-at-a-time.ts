// Characters that are compared and appended as numbers.
function copy(text: string): string {
  let out = "";
  for (const character of text) out += character === "🙂" ? ":)" : character === "\ud83d" ? "?" : character;
  for (const character of text) out += character;
  return out;
}

function matches(a: string, b: string): string {
  let same = "";
  for (let i = 0; i < a.length; i++) {
    for (let j = 0; j < b.length; j++) if (a[i] === b[j] && a[i] !== "" && a[i] !== "ab") same += a[i];
  }
  return same;
}

for (const text of ["", "abc", "aé→b", "x🙂y🙃", "\ud83dz\ude42\ud83d", "→".repeat(70), `${"n".repeat(130)}→n`]) {
  console.log(JSON.stringify([copy(text), matches(text, "b→🙂é")]));
}
