import which from "which";

console.log(which.sync("sh"), await which("sh"), await which("no-such-program", { nothrow: true }));
