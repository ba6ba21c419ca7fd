// Recursion, bit masks and nested arrays: backtracking puzzles, a sieve and the game of life.

function countQueens(size: number, row: number, columns: number, left: number, right: number): number {
  if (row === size) return 1;
  let count = 0;
  for (let free = ~(columns | left | right) & ((1 << size) - 1); free !== 0; free &= free - 1) {
    const bit = free & -free;
    count += countQueens(size, row + 1, columns | bit, (left | bit) << 1, (right | bit) >> 1);
  }
  return count;
}

function fits(grid: number[][], row: number, column: number, digit: number): boolean {
  for (let index = 0; index < 9; index++) {
    if (grid[row][index] === digit || grid[index][column] === digit) return false;
    if (grid[row - (row % 3) + Math.floor(index / 3)][column - (column % 3) + (index % 3)] === digit) return false;
  }
  return true;
}

let attempts = 0;
function solve(grid: number[][], cell: number): boolean {
  if (cell === 81) return true;
  const row = Math.floor(cell / 9);
  const column = cell % 9;
  if (grid[row][column] !== 0) return solve(grid, cell + 1);
  for (let digit = 1; digit <= 9; digit++) {
    attempts++;
    if (!fits(grid, row, column, digit)) continue;
    grid[row][column] = digit;
    if (solve(grid, cell + 1)) return true;
  }
  grid[row][column] = 0;
  return false;
}

function countPrimes(limit: number): number {
  const isComposite: boolean[] = new Array<boolean>(limit + 1).fill(false);
  let count = 0;
  for (let number = 2; number <= limit; number++) {
    if (isComposite[number]) continue;
    count++;
    for (let multiple = number * number; multiple <= limit; multiple += number) isComposite[multiple] = true;
  }
  return count;
}

function live(side: number, generations: number): number {
  let cells: number[][] = [];
  for (let y = 0; y < side; y++) {
    const row: number[] = [];
    for (let x = 0; x < side; x++) row.push((x * x + y * 7 + x * y) % 5 < 2 ? 1 : 0);
    cells.push(row);
  }
  for (let generation = 0; generation < generations; generation++) {
    const before = cells;
    cells = before.map((row, y) =>
      row.map((alive, x) => {
        let around = -alive;
        for (let dy = -1; dy <= 1; dy++) {
          for (let dx = -1; dx <= 1; dx++) around += before[(y + dy + side) % side][(x + dx + side) % side];
        }
        return around === 3 || (around === 2 && alive === 1) ? 1 : 0;
      }),
    );
  }
  return cells.reduce((sum, row) => sum + row.reduce((count, alive) => count + alive, 0), 0);
}

const PUZZLE = "800000000003600000070090200050007000000045700000100030001000068008500010090000400";
for (let round = 0; round < 8; round++) {
  const grid: number[][] = [];
  for (let row = 0; row < 9; row++)
    grid.push(
      PUZZLE.slice(row * 9, row * 9 + 9)
        .split("")
        .map((digit) => Number(digit)),
    );
  solve(grid, 0);
}
let primes = 0;
for (let round = 0; round < 30; round++) primes += countPrimes(300000 + round);
console.log(`queens ${countQueens(12, 0, 0, 0, 0)}, attempts ${attempts}, primes ${primes}, alive ${live(96, 250)}`);
