async function attempt(action: () => unknown): Promise<void> {
  try {
    console.log(await action());
  } catch (error) {
    console.log((error as Error).name);
  }
}

class Bell extends EventTarget {}
const bell = new Bell();
const controller = new AbortController();
const heard: unknown[] = [];
const twice = (event: Event) => heard.push(event.type, event.target === bell, event.eventPhase);
bell.addEventListener("ring", twice);
bell.addEventListener("ring", twice);
bell.addEventListener("ring", () => heard.push("once"), { once: true });
bell.addEventListener("ring", () => heard.push("until"), { signal: controller.signal });
bell.addEventListener("ring", { handleEvent: (event) => event.preventDefault() });
bell.addEventListener("stop", (event) => event.stopImmediatePropagation());
bell.addEventListener("stop", twice);
bell.addEventListener("data", (event) => heard.push((event as CustomEvent).detail));
heard.push(bell.dispatchEvent(new Event("ring", { cancelable: true })));
controller.signal.onabort = (event) => heard.push(event.type);
controller.abort();
bell.removeEventListener("ring", twice);
for (const event of [new Event("ring"), new Event("stop"), new CustomEvent("data", { detail: 7 })])
  heard.push(bell.dispatchEvent(event));
console.log(heard.join(), controller.signal instanceof EventTarget, controller.signal);

const blob = new Blob(["hé", new Uint8Array([33]), new Blob(["?"]), new Uint8Array([65, 66]).buffer], { type: "A/B" });
const file = new File([blob], "a.txt", { lastModified: 5 });
console.log(blob, await blob.text(), await blob.slice(-3, -1).text(), await new Response(blob.stream()).text());
console.log(file.name, file.lastModified, file.size, file instanceof Blob, `${file}`);

const form = new FormData();
form.append("a", "1");
form.append('q"', "line\r\nbreak");
form.append("a", "2");
form.append("upload", blob, "b.bin");
form.set("a", "é");
console.log([...form.keys()], form.getAll("a"), form.has("b"), form.get("b"));
for (const [name, value] of await new Response(form).formData())
  console.log(name, typeof value === "string" ? value : [value.name, value.type, await value.text()]);
const sent = '--b\r\nContent-Disposition: form-data; name="x;y"\r\n\r\nvalue\r\n--b--\r\n';
const multipart = { headers: { "content-type": "multipart/form-data; boundary=b" } };
await attempt(async () => [...(await new Response(sent, multipart).formData())]);
await attempt(() => new Response(sent.slice(0, -9), multipart).formData());
await attempt(async () => [...(await new Response(new URLSearchParams("a=b+c&a=%21")).formData())]);

const headers = new Headers({ b: "1", d: "2" });
const walked: string[] = [];
for (const [name] of headers) {
  walked.push(name);
  if (name !== "b") continue;
  headers.append("c", "3");
  headers.delete("d");
}
console.log(walked, headers, Object.fromEntries(new Headers(new Map([["A", "b"]]) as never)));

const request = new Request("http://a.test/x y#z", { method: "post", body: '{"a":1}', signal: controller.signal });
console.log(request.url, request.method, request.redirect, request.signal.aborted, [...request.headers]);
console.log(await request.clone().json(), request.bodyUsed, await new Request(request).text(), request.bodyUsed);
await attempt(() => request.text());
await attempt(() => new Request("/relative"));
await attempt(() => new Request("http://a.test", { body: "x" }));
await attempt(() => new Request("http://a.test", { method: "TRACE" }));
await attempt(() => new Request("http://a.test", { method: "POST", body: blob.stream() }));

const response = Response.json({ a: 1 }, { status: 201, headers: { x: "y" } });
console.log(response.status, response.ok, [...response.headers], (await response.clone().blob()).type);
const reader = response.body!.getReader();
await attempt(() => response.text());
console.log((await reader.read()).value?.length, response.bodyUsed, new Response().body, Response.error().type);
await attempt(() => Response.redirect("http://a.test", 307).headers.get("location"));
await attempt(() => Response.redirect("http://a.test", 302).headers.set("a", "b"));
await attempt(() => new Response("x", { status: 204 }));
await attempt(() => new Response("x", { status: 600 }));
