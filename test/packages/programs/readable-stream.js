import streams from "readable-stream";

const { Readable, Transform, Writable, pipeline } = streams;
pipeline(
  Readable.from(["a", "b"]),
  new Transform({ transform: (chunk, _, done) => done(null, String(chunk).toUpperCase()) }),
  new Writable({ write: (chunk, _, done) => done(console.log(String(chunk))) }),
  (error) => console.log("done", error),
);
