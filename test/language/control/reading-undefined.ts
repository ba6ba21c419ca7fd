const rows: { n: number }[] = [];
try {
  console.log(rows[0].n);
} catch (e) {
  console.log(e instanceof TypeError, (e as Error).message);
}
const table: Record<string, () => void> = {};
try {
  table.missing();
} catch (e) {
  console.log(e instanceof TypeError);
}
