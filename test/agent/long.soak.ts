// The tests of faults, properties and sizes at full length.
process.env.SOAK = "1";
await import("./faults.test.ts");
await import("./properties.test.ts");
await import("./sizes.test.ts");
