for (const n of [6, 7, 17, 30, 101, 120]) console.log(Array.from({ length: n }, (_, i) => i * i));
