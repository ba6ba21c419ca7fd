function firstFailure(items: string[]) {
  let current = -1;
  try {
    for (let i = 0; i < items.length; i++) {
      current = i;
      JSON.parse(items[i]);
    }
  } catch {
    return current;
  }
  return "none";
}
console.log(firstFailure(["1", "2", "{"]), firstFailure([]));
