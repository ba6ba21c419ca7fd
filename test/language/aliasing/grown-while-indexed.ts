const list = [0.5];
function grow() {
  for (let i = 0; i < 40; i++) list.push(i);
  return 7;
}
list[0] = grow();
list[1] += grow();
console.log(list[0], list[1], list.length);
