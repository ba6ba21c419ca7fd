function* counting() {
  console.log("started");
  yield 1;
}
const numbers = counting();
const [] = numbers;
console.log(numbers.next());
