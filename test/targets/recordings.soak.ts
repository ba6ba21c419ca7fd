// Every part of every recording.
await import("./recordings.test.ts");
