// Closures, generics, Map/Set and sorting: Swiss-system tournaments with pairings and tie-breaks.

interface Player {
  name: string;
  club: string;
  rating: number;
  points: number;
  opponents: Set<string>;
}

type Comparator<T> = (a: T, b: T) => number;

const ROUNDS = 24;

function highest<T>(key: (item: T) => number): Comparator<T> {
  return (a, b) => key(b) - key(a);
}

function inTurn<T>(comparators: Comparator<T>[]): Comparator<T> {
  return (a, b) => {
    for (const compare of comparators) {
      const order = compare(a, b);
      if (order !== 0) return order;
    }
    return 0;
  };
}

function memoize<V>(compute: (key: string) => V): (key: string) => V {
  const cache = new Map<string, V>();
  return (key) => {
    const known = cache.get(key);
    if (known !== undefined) return known;
    const value = compute(key);
    cache.set(key, value);
    return value;
  };
}

let seed = 6464;
function chance(limit: number): number {
  seed = (seed * 16807) % 2147483647;
  return seed % limit;
}

function standings(players: Map<string, Player>): Player[] {
  const buchholz = memoize((name: string): number =>
    [...players.get(name)!.opponents].reduce((sum, opponent) => sum + players.get(opponent)!.points, 0),
  );
  const order = inTurn<Player>([
    highest((player: Player) => player.points),
    highest((player: Player) => buchholz(player.name)),
    highest((player: Player) => player.rating),
  ]);
  return [...players.values()].sort(order);
}

function pairUp(ranked: Player[]): [Player, Player][] {
  const pairs: [Player, Player][] = [];
  const waiting: Player[] = [];
  for (const player of ranked) {
    const at = waiting.findIndex((other) => other.club !== player.club && !player.opponents.has(other.name));
    if (at < 0) waiting.push(player);
    else pairs.push([waiting.splice(at, 1)[0], player]);
  }
  return pairs;
}

function play(white: Player, black: Player): void {
  const edge = white.rating - black.rating + chance(800) - 400;
  const score = edge > 70 ? 1 : edge < -70 ? 0 : 0.5;
  white.points += score;
  black.points += 1 - score;
  white.opponents.add(black.name);
  black.opponents.add(white.name);
}

function main(): void {
  const prizes = new Map<string, number>();
  let checksum = 0;
  for (let event = 0; event < ROUNDS; event++) {
    const players = new Map<string, Player>();
    for (let i = 0; i < 500; i++) {
      const name = `player ${i}`;
      const club = `club ${chance(30)}`;
      players.set(name, { name, club, rating: 1200 + chance(1200), points: 0, opponents: new Set() });
    }
    for (let round = 0; round < 9; round++) {
      for (const [white, black] of pairUp(standings(players))) play(white, black);
    }
    standings(players).forEach((player, place) => {
      if (place < 20) prizes.set(player.club, (prizes.get(player.club) ?? 0) + 20 - place);
      checksum = (checksum * 31 + player.rating + player.points * 2) % 1000000007;
    });
  }
  const [club, total] = [...prizes.entries()].sort((a, b) => b[1] - a[1])[0];
  console.log(`best ${club} with ${total}`);
  console.log(`checksum ${checksum}`);
}

main();
