// The parser remembers sequences of keys. Each text is parsed twice, so that it also meets its own.
const wide = (count: number, stem: string): string =>
  `{${Array.from({ length: count }, (_, index) => `"${stem}${index}":${index}`).join()}}`;
const texts = [
  '[{"a":1,"b":2},{"a":3},{"a":4,"b":5,"c":6},{"b":7,"a":8},{"a":9,"b":{"a":10,"b":11}}]',
  '[{"a":1,"a":2},{"a":3,"a":4,"b":5},{"a" :6,"\\u0061":7},{"ab":8},{"":9}]',
  '[{"b":1,"10":2,"9":3},{"b":4,"10":5,"9":6},{"__proto__":7},{"é→":8},{"é→":9}]',
  `[${wide(40, "k")},${wide(3, "k")},{"${"long".repeat(20)}":1,"a":2}]`,
  `[${Array.from({ length: 700 }, (_, index) => `{"a":{"n${index % 11}":{"m${index}":${index}}}}`).join()}]`,
  "[0,-0,7,-7,999999999,-99999999,1000000000,4294967297,1e2,1.5,-1E-2]",
];
for (const text of [...texts, ...texts]) console.log(JSON.stringify(JSON.parse(text)).slice(-300));
console.log(JSON.parse(texts[5]));

const [first, second] = JSON.parse('[{"a":1,"b":2},{"a":3,"b":4}]') as Record<string, number>[];
delete first.a;
first.c = 5;
second.b++;
console.log(first, second, JSON.parse('{"a":6,"b":7}'));
for (const broken of ['{"a":', '{"a"', '{"a":1,"b":2', '{"a":01}']) {
  try {
    JSON.parse(broken);
  } catch (error) {
    console.log((error as Error).message);
  }
}

// Fields of known types are printed by code of their own.
const rows = [0, 1, 2].map((id) => ({
  id,
  name: id === 1 ? 'tab\t"→"' : "plain",
  ratio: 1 / id,
  parts: [id],
  isOdd: id === 1,
  note: id === 0 ? null : "n",
  skipped: id === 2 ? undefined : id,
  'odd "key"': -id,
  7: "first",
}));
console.log(JSON.stringify(rows), JSON.stringify(rows[1], null, 1));
