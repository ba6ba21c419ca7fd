import qs from "qs";

console.log(qs.parse("a[b][c]=1&list[]=x&list[]=y%20z"), qs.stringify({ a: { b: [1, 2] }, c: "é" }));
