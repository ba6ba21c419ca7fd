// @ts-nocheck
// Objects from one site are alike to the analysis, so describing one sends the constructor's stores the general way.
function Old() {
  this.first = "text";
  this.second = [1];
}
class Modern {
  first = "text";
  second = [2];
}
for (const make of [() => new Old(), () => new Modern()]) {
  const [described, plain] = [make(), make()];
  for (const key of Object.keys(described)) Object.defineProperty(described, key, { get: () => key.length });
  console.log(described.first, described.second, Object.values(plain), Object.getOwnPropertyDescriptor(plain, "first"));
}
