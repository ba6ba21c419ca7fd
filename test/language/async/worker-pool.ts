const jobs = [3, 1, 2, 1, 4];
const order: string[] = [];
async function worker(name: string) {
  for (let job = jobs.shift(); job !== undefined; job = jobs.shift()) {
    for (let i = 0; i < job; i++) await 0;
    order.push(name + job);
  }
}
await Promise.all(["a", "b"].map(worker));
console.log(order);
