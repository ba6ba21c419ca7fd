// @ts-nocheck
import { Duplex, PassThrough, Readable, Writable } from "node:stream";
import { buffer, text } from "node:stream/consumers";
import { finished, pipeline } from "node:stream/promises";
import * as web from "node:stream/web";
import { gunzipSync } from "node:zlib";

let log = [];
const note = (...parts) => void log.push(parts.join(" "));
const turn = () => new Promise((resolve) => setImmediate(resolve));
const outcome = (promise) =>
  promise.then(
    (value) => value ?? "ok",
    (error) => `fails: ${error?.code ?? error?.message ?? error}`,
  );
async function show(label, work) {
  log = [];
  const result = await outcome(work());
  await turn();
  console.log(label, result, log.join("; "));
}
function counter(limit, strategy) {
  let count = 0;
  const pull = (controller) => {
    if (count < limit) controller.enqueue(`${count++}`);
    else controller.close();
  };
  return new ReadableStream({ pull, cancel: (reason) => note("cancel", reason) }, strategy);
}
const recorder = (failsAt, strategy) =>
  new WritableStream(
    {
      async write(chunk) {
        await turn();
        if (chunk === failsAt) throw new Error("refused");
        note("write", chunk);
      },
      close: () => note("close"),
      abort: (reason) => note("abort", reason),
    },
    strategy,
  );

await show("pulls up to the mark", async () => {
  const pull = (controller) => (note(controller.desiredSize), controller.enqueue(new Uint8Array(3)));
  const reader = new web.ReadableStream({ pull }, new ByteLengthQueuingStrategy({ highWaterMark: 8 })).getReader();
  await turn();
  return reader.read();
});
await show("locks", async () => {
  const stream = counter(1);
  const reader = stream.getReader();
  note(stream.locked, await outcome(stream.cancel()), await outcome((async () => stream.getReader())()));
  reader.releaseLock();
  note(stream.locked, await outcome(reader.read()), await outcome(reader.closed));
  const second = stream.getReader();
  return [await second.read(), await second.read(), await second.closed];
});
await show("break cancels", async () => {
  const stream = counter(9);
  for await (const chunk of stream.values({ preventCancel: true })) if (note(chunk) || chunk === "1") break;
  for await (const chunk of stream) if (note(chunk) || chunk === "3") break;
  return stream.locked;
});
await show("an error drops the queue", () =>
  text(new ReadableStream({ start: (controller) => (controller.enqueue("a"), controller.error(new Error("bad"))) })),
);
await show(
  "closed twice",
  async () => new ReadableStream({ start: (controller) => (controller.close(), controller.close()) }),
);
await show("bad mark", async () => counter(1, { highWaterMark: -1 }));
await show("tee", () => Promise.all(counter(4).tee().map(text)));
await show("tee cancelled", () =>
  Promise.all(
    counter(9)
      .tee()
      .map((branch, side) => branch.cancel(side)),
  ),
);
await show("from", () => text(ReadableStream.from(["a", Promise.resolve("b")])));

await show("writer", async () => {
  const writer = recorder(undefined, new CountQueuingStrategy({ highWaterMark: 2 })).getWriter();
  for (const chunk of "abc") writer.write(chunk), note(writer.desiredSize);
  await writer.ready;
  note("ready", writer.desiredSize);
  await writer.close();
  return [await outcome(writer.close()), await outcome(writer.closed)];
});
await show("abort waits for a write", async () => {
  const writer = recorder().getWriter();
  await turn();
  return Promise.all(
    [writer.write("a"), writer.write("b"), writer.abort("why"), writer.closed, writer.ready].map(outcome),
  );
});
await show("a failed write", async () => {
  const writer = recorder("a").getWriter();
  return Promise.all([writer.write("a"), writer.write("b"), writer.close(), writer.closed].map(outcome));
});

await show("pipeTo", () => counter(3).pipeTo(recorder()));
await show("preventClose", () => counter(2).pipeTo(recorder(), { preventClose: true }));
await show("target fails", () => counter(9).pipeTo(recorder("1")));
await show("source fails", () => new ReadableStream({ pull: () => Promise.reject("gone") }).pipeTo(recorder()));
await show("aborted", async () => {
  const piping = counter(9).pipeTo(recorder(), {
    signal: AbortSignal.abort(),
    preventAbort: true,
    preventCancel: true,
  });
  return piping.catch(({ name }) => name);
});
await show("transform", () => {
  const transform = (chunk, controller) => (controller.enqueue(chunk), controller.enqueue("-"));
  const flush = (controller) => controller.enqueue("!");
  return text(counter(3).pipeThrough(new TransformStream({ transform, flush })).pipeThrough(new TransformStream()));
});
await show("a write waits for a reader", async () => {
  const { readable, writable } = new TransformStream();
  writable
    .getWriter()
    .write("a")
    .then(() => note("written"));
  await turn();
  note("reading");
  return readable.getReader().read();
});
await show("terminate", async () => {
  const transform = (chunk, controller) => (chunk === "2" ? controller.terminate() : controller.enqueue(chunk));
  const result = await text(counter(9).pipeThrough(new TransformStream({ transform })));
  await turn();
  return [result, log.splice(0).length];
});
await show("transform throws", () =>
  text(counter(9).pipeThrough(new TransformStream({ transform: () => Promise.reject("no") }))),
);
await show("text", () =>
  text(
    ReadableStream.from(["a\ud83d", "\ude00", "\ud83d"])
      .pipeThrough(new TextEncoderStream())
      .pipeThrough(new TextDecoderStream()),
  ),
);
const long = Buffer.from("squeeze me ".repeat(20000));
const squeezed = (format) => ReadableStream.from([long]).pipeThrough(new CompressionStream(format));
await show("gzip", async () => gunzipSync(await buffer(squeezed("gzip"))).equals(long));
for (const format of ["gzip", "deflate", "deflate-raw"])
  await show(format, async () =>
    (await buffer(squeezed(format).pipeThrough(new DecompressionStream(format)))).equals(long),
  );

await show("own buffers", async () => {
  let left = 2;
  const pull = (controller) => {
    if (left-- === 2) controller.enqueue(Uint8Array.of(1, 2, 3, 4, 5));
    else if (left === 0) controller.byobRequest.view.fill(9), controller.byobRequest.respond(2);
    else controller.close(), controller.byobRequest.respond(0);
  };
  const reader = new ReadableStream({ type: "bytes", pull }).getReader({ mode: "byob" });
  for (let i = 0; i < 4; i++) await reader.read(new Uint8Array(3)).then(({ value, done }) => note(value, done));
});

await show("to the web", () =>
  text(Readable.toWeb(Readable.from([Buffer.from("ab"), Buffer.from("c")], { objectMode: false }))),
);
await show("from the web", () =>
  pipeline(Readable.fromWeb(counter(3), { objectMode: true }), Writable.fromWeb(recorder(), { objectMode: true })),
);
await show("duplex", () => text(counter(3).pipeThrough(Duplex.toWeb(new PassThrough()))));
await show("duplex back", () => text(Duplex.fromWeb(new TransformStream()).end("through")));
await show("pipeline", () =>
  pipeline(counter(2), new TransformStream(), new PassThrough({ objectMode: true }), recorder()),
);
await show("finished", async () => {
  const stream = counter(1);
  return Promise.all([finished(stream), text(stream)]);
});
