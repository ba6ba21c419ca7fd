// Every part of every recording.
process.env.SOAK = "1";
await import("./recordings.test.ts");
