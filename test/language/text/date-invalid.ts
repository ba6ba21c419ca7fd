const d = new Date(NaN);
console.log(d, d.getDay(), d.getFullYear(), `${d}`, JSON.stringify(d), new Date(8.64e15 + 1).getTime());
try {
  d.toISOString();
} catch (e) {
  console.log(e);
}
const missing = JSON.parse("{}").part;
console.log(new Date(0).setUTCHours(missing), new Date(0).setDate(missing), new Date(0).setUTCHours(1));
