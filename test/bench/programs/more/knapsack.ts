// Dynamic programming on arrays: loading cargo by 0/1 knapsack, making change and splitting loads evenly.

interface Crate {
  weight: number;
  value: number;
}

const COINS = [1, 2, 5, 10, 20, 50, 100, 200];
const ROUNDS = 28;

let seed = 3571;
function between(low: number, high: number): number {
  seed = (seed * 48271) % 2147483647;
  return low + (seed % (high - low + 1));
}

function bestLoad(crates: Crate[], capacity: number): Crate[] {
  const best: number[][] = Array.from({ length: crates.length + 1 }, () => new Array<number>(capacity + 1).fill(0));
  for (let i = 1; i <= crates.length; i++) {
    const { weight, value } = crates[i - 1];
    for (let room = 0; room <= capacity; room++) {
      best[i][room] = best[i - 1][room];
      if (weight <= room) best[i][room] = Math.max(best[i][room], best[i - 1][room - weight] + value);
    }
  }
  const chosen: Crate[] = [];
  for (let i = crates.length, room = capacity; i > 0; i--) {
    if (best[i][room] === best[i - 1][room]) continue;
    chosen.push(crates[i - 1]);
    room -= crates[i - 1].weight;
  }
  return chosen.reverse();
}

function smallestImbalance(weights: number[]): number {
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  const half = Math.floor(total / 2);
  const reachable = new Array<boolean>(half + 1).fill(false);
  reachable[0] = true;
  for (const weight of weights) {
    for (let sum = half; sum >= weight; sum--) {
      if (reachable[sum - weight]) reachable[sum] = true;
    }
  }
  let lighter = half;
  while (!reachable[lighter]) lighter--;
  return total - 2 * lighter;
}

function makeChange(amount: number): { fewest: number; ways: number } {
  const fewest = new Array<number>(amount + 1).fill(Infinity);
  const ways = new Array<number>(amount + 1).fill(0);
  fewest[0] = 0;
  ways[0] = 1;
  for (const coin of COINS) {
    for (let sum = coin; sum <= amount; sum++) {
      fewest[sum] = Math.min(fewest[sum], fewest[sum - coin] + 1);
      ways[sum] = (ways[sum] + ways[sum - coin]) % 1000000007;
    }
  }
  return { fewest: fewest[amount], ways: ways[amount] };
}

function main(): void {
  let shipped = 0;
  let checksum = 0;
  for (let voyage = 0; voyage < ROUNDS; voyage++) {
    const crates: Crate[] = [];
    for (let i = 0; i < 140; i++) crates.push({ weight: between(10, 150), value: between(20, 600) });
    const load = bestLoad(crates, between(2500, 3500));
    const worth = load.reduce((sum, crate) => sum + crate.value, 0);
    const { fewest, ways } = makeChange(worth);
    shipped += worth;
    checksum = (checksum * 31 + smallestImbalance(load.map((crate) => crate.weight)) + fewest + ways) % 1000000007;
  }
  console.log(`shipped ${shipped}`);
  console.log(`checksum ${checksum}`);
}

main();
