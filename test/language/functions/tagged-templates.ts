const seen = new Set<unknown>();
function tag(parts: TemplateStringsArray, ...values: unknown[]) {
  seen.add(parts);
  return `${parts.join("|")} ${parts.raw.join("|")} ${values}`;
}
for (let i = 0; i < 2; i++) console.log(tag`a\t${i}b${"x"}`);
console.log(seen.size, String.raw`\n${1}`);
