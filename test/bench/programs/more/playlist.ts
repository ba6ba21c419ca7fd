// Closures, generics, Map/Set and sorting: recommending songs from the libraries of similar listeners.

interface Song {
  id: number;
  artist: string;
  year: number;
}

interface Scored<T> {
  item: T;
  score: number;
}

class Tally<K> {
  private readonly scores = new Map<K, number>();

  add(key: K, amount: number): void {
    this.scores.set(key, (this.scores.get(key) ?? 0) + amount);
  }

  top(count: number, adjust: (key: K, score: number) => number): Scored<K>[] {
    const all: Scored<K>[] = [];
    this.scores.forEach((score, item) => all.push({ item, score: adjust(item, score) }));
    return all.sort((a, b) => b.score - a.score).slice(0, count);
  }
}

function uniqueBy<T, K>(items: T[], keyOf: (item: T) => K): T[] {
  const seen = new Set<K>();
  return items.filter((item) => {
    const key = keyOf(item);
    if (seen.has(key)) return false;
    seen.add(key);
    return true;
  });
}

function seeded(seed: number): (limit: number) => number {
  let state = seed;
  return (limit) => {
    state = (state * 48271) % 2147483647;
    return state % limit;
  };
}

const ROUNDS = 280;
const random = seeded(1999);
const songs: Song[] = Array.from({ length: 4000 }, (_, id) => ({
  id,
  artist: `artist-${random(350)}`,
  year: 1960 + random(60),
}));

const libraries = new Map<string, Set<number>>();
const fans = new Map<number, string[]>();
for (let i = 0; i < 2000; i++) {
  const listener = `listener-${i}`;
  const taste = random(20) * 200;
  const library = new Set<number>();
  for (let n = 15 + random(40); n > 0; n--) library.add(random(4) === 0 ? random(songs.length) : taste + random(200));
  libraries.set(listener, library);
  for (const id of library) {
    if (!fans.has(id)) fans.set(id, []);
    fans.get(id)!.push(listener);
  }
}

function recommend(listener: string, accept: (song: Song) => boolean): Song[] {
  const mine = libraries.get(listener)!;
  const overlap = new Tally<string>();
  for (const id of mine) {
    for (const fan of fans.get(id)!) if (fan !== listener) overlap.add(fan, 1);
  }
  const candidates = new Tally<number>();
  const jaccard = (other: string, shared: number): number => shared / (mine.size + libraries.get(other)!.size - shared);
  for (const { item: neighbour, score } of overlap.top(15, jaccard)) {
    for (const id of libraries.get(neighbour)!) if (!mine.has(id)) candidates.add(id, score);
  }
  const ranked = candidates.top(60, (id, score) => score / Math.sqrt(fans.get(id)!.length));
  return uniqueBy(ranked.map(({ item }) => songs[item]).filter(accept), (song) => song.artist).slice(0, 20);
}

const airplay = new Tally<string>();
let checksum = 0;
for (let request = 0; request < ROUNDS; request++) {
  const since = 1960 + random(40);
  const playlist = recommend(`listener-${random(libraries.size)}`, (song) => song.year >= since);
  for (const song of playlist.sort((a, b) => a.year - b.year || a.id - b.id)) {
    airplay.add(song.artist, 1);
    checksum = (checksum * 31 + song.id) % 1000000007;
  }
}
console.log(
  airplay
    .top(3, (_, plays) => plays)
    .map(({ item, score }) => `${item} ${score}`)
    .join(", "),
);
console.log(`checksum ${checksum}`);
