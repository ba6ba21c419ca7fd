// upload URL COUNT SIZE: posts SIZE bytes COUNT times.
const [url, count, size] = process.argv.slice(2);
const body = new Uint8Array(Number(size));
for (let i = 0; i < Number(count); i++) await (await fetch(url, { method: "POST", body })).text();
