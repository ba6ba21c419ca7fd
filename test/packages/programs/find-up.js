import { relative } from "node:path";
import { findUp, findUpSync } from "find-up";

console.log(relative(".", await findUp("a.txt", { cwd: "src/deep" })), findUpSync("no-such-file"));
