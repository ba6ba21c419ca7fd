try {
  try {
    throw new RangeError("first");
  } catch (e) {
    throw new Error("second", { cause: e });
  } finally {
    console.log("cleanup");
  }
} catch (e) {
  console.log(e);
}
