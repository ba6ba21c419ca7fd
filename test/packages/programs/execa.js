import { execa } from "execa";

console.log((await execa("tr", ["a-z", "A-Z"], { input: "text" })).stdout);
await execa`sh -c ${"exit 3"}`.catch((error) => console.log(error.exitCode, error.shortMessage));
