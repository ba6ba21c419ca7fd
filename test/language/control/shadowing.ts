const x = 1;
{
  const x = "two";
  {
    let x = [3];
    x = [4];
    console.log(x);
  }
  console.log(x);
}
try {
  throw 5;
} catch (x) {
  console.log(x);
}
console.log(x);
