// A generic binary heap, tuples and number-keyed maps: shortest routes across a random road map.

class Heap<T> {
  private readonly items: T[] = [];

  constructor(private readonly isBefore: (a: T, b: T) => boolean) {}

  get size(): number {
    return this.items.length;
  }

  push(item: T): void {
    const { items } = this;
    let at = items.push(item) - 1;
    while (at > 0) {
      const parent = (at - 1) >> 1;
      if (!this.isBefore(items[at], items[parent])) break;
      [items[at], items[parent]] = [items[parent], items[at]];
      at = parent;
    }
  }

  pop(): T {
    const { items } = this;
    const top = items[0];
    const last = items.pop() as T;
    if (items.length === 0) return top;
    let at = 0;
    for (let child = 1; child < items.length; child = 2 * at + 1) {
      if (child + 1 < items.length && this.isBefore(items[child + 1], items[child])) child++;
      if (!this.isBefore(items[child], last)) break;
      items[at] = items[child];
      at = child;
    }
    items[at] = last;
    return top;
  }
}

interface Road {
  to: number;
  minutes: number;
}

let seed = 8191;
function nextInt(limit: number): number {
  seed = (seed * 48271) % 2147483647;
  return seed % limit;
}

function makeMap(towns: number): Road[][] {
  const roads: Road[][] = [];
  for (let town = 0; town < towns; town++) roads.push([]);
  for (let town = 0; town < towns; town++) {
    for (let count = 0; count < 3; count++) {
      const to = (town + 1 + nextInt(count === 0 ? 2 : 200)) % towns;
      const minutes = 1 + nextInt(60);
      roads[town].push({ to, minutes });
      roads[to].push({ to: town, minutes });
    }
  }
  return roads;
}

function travelTimes(roads: Road[][], start: number): Map<number, number> {
  const best = new Map<number, number>();
  const open = new Heap<[number, number]>((a, b) => a[0] < b[0]);
  open.push([0, start]);
  while (open.size > 0) {
    const [time, town] = open.pop();
    if (best.has(town)) continue;
    best.set(town, time);
    for (const road of roads[town]) if (!best.has(road.to)) open.push([time + road.minutes, road.to]);
  }
  return best;
}

function hops(roads: Road[][], start: number): number {
  const seen = new Set<number>([start]);
  const queue = [{ town: start, depth: 0 }];
  let deepest = 0;
  for (let next = queue.shift(); next !== undefined; next = queue.shift()) {
    deepest = Math.max(deepest, next.depth);
    for (const { to } of roads[next.town]) {
      if (seen.has(to)) continue;
      seen.add(to);
      queue.push({ town: to, depth: next.depth + 1 });
    }
  }
  return deepest;
}

const roads = makeMap(6000);
let checksum = 0;
for (let trip = 0; trip < 120; trip++) {
  const start = nextInt(roads.length);
  for (const time of travelTimes(roads, start).values()) checksum = (checksum + time) % 1000000007;
  checksum += hops(roads, start);
}
console.log(`checksum ${checksum}`);
