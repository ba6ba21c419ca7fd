function* g() {
  try {
    yield 1;
    yield 2;
  } finally {
    console.log("cleanup");
  }
}
for (const n of g()) {
  console.log(n);
  break;
}
const [first] = g();
console.log(first);
const it = g();
it.next();
console.log(it.return(), it.next(), g().return());
