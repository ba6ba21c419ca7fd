// Dynamic programming on arrays: shrinking a greyscale picture by carving out its cheapest seams.

type Grid = number[][];

const ROUNDS = 3;

function createNoise(seed: number): () => number {
  let state = seed;
  return () => {
    state = (state * 16807) % 2147483647;
    return state / 2147483647;
  };
}

function paint(width: number, height: number, noise: () => number): Grid {
  const picture: Grid = [];
  for (let y = 0; y < height; y++) {
    const row: number[] = [];
    for (let x = 0; x < width; x++) {
      const nearby = x > 0 && y > 0 ? (row[x - 1] + picture[y - 1][x]) / 2 : 128;
      row.push(Math.min(255, Math.max(0, Math.round(nearby + (noise() - 0.5) * 40))));
    }
    picture.push(row);
  }
  return picture;
}

function energyOf(picture: Grid): Grid {
  return picture.map((row, y) => {
    const above = picture[Math.max(y - 1, 0)];
    const below = picture[Math.min(y + 1, picture.length - 1)];
    return row.map((_, x) => {
      const across = row[Math.min(x + 1, row.length - 1)] - row[Math.max(x - 1, 0)];
      return Math.abs(across) + Math.abs(below[x] - above[x]);
    });
  });
}

function cheapestSeam(energy: Grid): { columns: number[]; cost: number } {
  const width = energy[0].length;
  const totals: Grid = [energy[0].slice()];
  for (let y = 1; y < energy.length; y++) {
    const previous = totals[y - 1];
    const current = new Array<number>(width).fill(0);
    for (let x = 0; x < width; x++) {
      let least = previous[x];
      if (x > 0 && previous[x - 1] < least) least = previous[x - 1];
      if (x + 1 < width && previous[x + 1] < least) least = previous[x + 1];
      current[x] = energy[y][x] + least;
    }
    totals.push(current);
  }
  const bottom = totals[totals.length - 1];
  const cost = bottom.reduce((least, total) => Math.min(least, total), Infinity);
  const columns = [bottom.indexOf(cost)];
  for (let y = totals.length - 2; y >= 0; y--) {
    const from = columns[columns.length - 1];
    let best = from;
    for (let x = Math.max(from - 1, 0); x <= Math.min(from + 1, width - 1); x++) {
      if (totals[y][x] < totals[y][best]) best = x;
    }
    columns.push(best);
  }
  return { columns: columns.reverse(), cost };
}

const noise = createNoise(424243);
let removed = 0;
let checksum = 0;
for (let round = 0; round < ROUNDS; round++) {
  const picture = paint(240, 160, noise);
  for (let cut = 0; cut < 80; cut++) {
    const { columns, cost } = cheapestSeam(energyOf(picture));
    for (let y = 0; y < picture.length; y++) picture[y].splice(columns[y], 1);
    removed += cost;
  }
  for (const row of picture) {
    for (const pixel of row) checksum = (checksum * 31 + pixel) % 1000000007;
  }
}
console.log(`energy removed ${removed}`);
console.log(`checksum ${checksum}`);
