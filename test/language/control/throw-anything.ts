for (const value of [1, "s", null, undefined, { code: 3 }, [1.5]]) {
  try {
    throw value;
  } catch (e) {
    console.log(typeof e, e);
  }
}
try {
  throw 1;
} catch {
  console.log("no binding");
}
