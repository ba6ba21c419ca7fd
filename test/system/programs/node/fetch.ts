const base = process.argv[2];

async function show(path: string, init?: RequestInit) {
  const response = await fetch(base + path, init);
  console.log(response.status, response.statusText, response.ok, response.redirected, response.url.slice(base.length));
  console.log(
    response.headers.get("X-Many"),
    response.headers.get("missing"),
    await response.text(),
    response.bodyUsed,
  );
}

await show("/echo?a=1#part");
await show("/echo", { method: "post", body: "héllo", headers: { "X-Word": " padded " } });
await show("/echo", {
  method: "PUT",
  body: new Uint8Array([65, 66]),
  headers: [
    ["x-word", "a"],
    ["x-word", "b"],
  ],
});
await show("/echo", {
  method: "POST",
  body: new URLSearchParams({ a: "b c" }),
  headers: new Headers({ "x-word": "h" }),
});
await show("/echo", { method: "HEAD" });
await show("/echo", { method: "POST", body: new Blob(["a", "é"], { type: "text/x" }) });
await show("/echo", { method: "POST", body: new Blob(["streamed"]).stream(), duplex: "half" });
const request = new Request(`${base}/echo`, { method: "PUT", body: "kept", headers: { "x-word": "r" } });
console.log(await (await fetch(request.clone(), { method: "POST" })).text(), request.bodyUsed);
console.log(await (await fetch(request)).clone().text(), request.bodyUsed);
for (const status of [301, 302, 303, 307, 308]) await show(`/redirect/${status}`, { method: "POST", body: "kept?" });
await show("/redirect/302", { redirect: "manual" });

const reply = (await (await fetch(new URL("/echo", base))).json()) as { method: string };
console.log(reply.method);
let size = 0;
for await (const chunk of (await fetch(`${base}/stream`)).body!) size += chunk.length;
const reader = (await fetch(`${base}/stream`)).body!.getReader();
for (let part = await reader.read(); !part.done; part = await reader.read()) size += part.value.length;
console.log(size, (await (await fetch(`${base}/stream`)).arrayBuffer()).byteLength);

const mistakes: [string, RequestInit][] = [
  ["not a url", {}],
  [base, { body: "x" }],
  [base, { headers: { a: "b\r\nc: d" } }],
  [`${base}/redirect/302`, { redirect: "error" }],
  [base, { signal: AbortSignal.abort() }],
];
for (const [url, init] of mistakes) await fetch(url, init).catch((error) => console.log(error.name));

const headers = new Headers([
  ["B", "1"],
  ["a", "2"],
  ["b", "3"],
  ["set-cookie", "x"],
  ["set-cookie", "y"],
]);
headers.delete("A");
console.log([...headers], [...headers.keys()], headers.getSetCookie(), await new Response("\ufeffmade").text());
