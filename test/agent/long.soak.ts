// The tests of faults, properties and sizes at full length.
await import("./faults.test.ts");
await import("./properties.test.ts");
await import("./sizes.test.ts");
