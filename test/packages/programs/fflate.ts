import { gunzipSync, gzipSync, strFromU8, strToU8, unzipSync, zipSync } from "fflate";

const data = strToU8("to be or not to be, ".repeat(50));
const packed = gzipSync(data, { mtime: 0 });
console.log(
  packed.join(),
  strFromU8(gunzipSync(packed)).length,
  unzipSync(zipSync({ "a/b.txt": data }))["a/b.txt"].length,
);
