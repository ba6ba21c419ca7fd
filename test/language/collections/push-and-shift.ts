const q = [1];
console.log(q.push(2, 3), q.shift(), q.unshift(-1, 0), q.pop(), q);
for (let i = 0; i < 100; i++) {
  q.push(i);
  q.shift();
}
console.log(q, [].pop(), [].shift());
