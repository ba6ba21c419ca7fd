const a = [1, 2, 3];
const holder = { list: a };
function drop() {
  holder.list.pop();
}
for (let i = 0; i < 3; i++) {
  drop();
  console.log(a[i] + 1, a[2] ?? "gone");
}
