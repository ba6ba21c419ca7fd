import { Minipass } from "minipass";

const [source, sink] = [new Minipass(), new Minipass({ encoding: "utf8" })];
source.pipe(sink);
source.write("one ");
source.end(Buffer.from("two"));
console.log(await sink.concat());
