import { deflate, gzip, inflate, ungzip } from "pako";

const data = new TextEncoder().encode("to be or not to be, ".repeat(50));
console.log(deflate(data).join(), inflate(deflate(data)).length, ungzip(gzip(data)).length);
