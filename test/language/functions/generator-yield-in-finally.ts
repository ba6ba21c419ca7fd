function* g(): Generator<number, number> {
  try {
    yield 1;
  } finally {
    yield 2;
  }
  return 3;
}
const it = g();
console.log(it.next(), it.return(9), it.next(), it.next());
