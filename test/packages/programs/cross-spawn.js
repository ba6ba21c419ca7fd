import spawn from "cross-spawn";

console.log(spawn.sync("echo", ["a b"], { encoding: "utf8" }).stdout);
spawn("sh", ["-c", "exit 3"]).on("close", (code) => console.log(code));
