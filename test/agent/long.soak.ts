// The fault and property tests at full length.
process.env.SOAK = "1";
await import("./faults.test.ts");
await import("./properties.test.ts");
