type Parser<T> = (s: string, at: number) => [T, number] | null;
const token =
  (r: RegExp): Parser<string> =>
  (s, at) => {
    r.lastIndex = at;
    const m = r.exec(s);
    return m && [m[0], r.lastIndex];
  };
const map =
  <A, B>(p: Parser<A>, f: (a: A) => B): Parser<B> =>
  (s, at) => {
    const r = p(s, at);
    return r && [f(r[0]), r[1]];
  };
const both =
  <A, B>(a: Parser<A>, b: Parser<B>): Parser<[A, B]> =>
  (s, at) => {
    const x = a(s, at);
    const y = x && b(s, x[1]);
    return x && y && [[x[0], y[0]], y[1]];
  };
const many =
  <T>(p: Parser<T>): Parser<T[]> =>
  (s, at) => {
    const all: T[] = [];
    for (let r = p(s, at); r; r = p(s, at)) {
      all.push(r[0]);
      at = r[1];
    }
    return [all, at];
  };
type Tree = number | Tree[];
const tree: Parser<Tree> = (s, at) =>
  map(token(/ *\d+/y), Number)(s, at) ??
  map(both(both(token(/ *\(/y), many(tree)), token(/\)/y)), (r) => r[0][1])(s, at);
console.log(JSON.stringify(tree("(1 (2 3) () 4)", 0)));
