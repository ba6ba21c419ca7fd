const d = new Date(NaN);
console.log(d, d.getDay(), d.getFullYear(), `${d}`, JSON.stringify(d), new Date(8.64e15 + 1).getTime());
try {
  d.toISOString();
} catch (e) {
  console.log(e);
}
