const rows = 'name,amount\r\n"Doe, J",1200.5\r\nAnn,-3\r\n"Doe, J",8\r\n'
  .trim()
  .split(/\r?\n/)
  .map((line) => [...line.matchAll(/(?:^|,)(?:"([^"]*)"|([^,]*))/g)].map((m) => m[1] ?? m[2]));
const [header, ...body] = rows;
const totals: Record<string, number> = {};
for (const { name, amount } of body.map((row) => Object.fromEntries(row.map((cell, i) => [header[i], cell]))))
  totals[name] = (totals[name] || 0) + parseFloat(amount);
for (const [name, total] of Object.entries(totals).sort(([, a], [, b]) => a - b))
  console.log(name.padEnd(8, ".") + total.toFixed(2).padStart(9), total.toLocaleString("en-US"));
