const v = { a: [], b: {}, c: [1, { d: 2 }] };
console.log(JSON.stringify(v, null, 2), JSON.stringify(v, null, "\t"), JSON.stringify(v, null, 0));
