const a = ["a", "b", "c"];
a.length = 1;
console.log(a);
a[a.length] = "d";
a.length = 3;
console.log(a);
a.length = 0;
console.log(a);
try {
  a.length = -1;
} catch (e) {
  console.log(e);
}
