// Every folder, built in every way.
await import("./language.test.ts");
