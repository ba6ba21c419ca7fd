import { relative } from "node:path";
import resolve from "resolve";

console.log(relative(".", resolve.sync("./src", { basedir: process.cwd() })), resolve.sync("fs"));
