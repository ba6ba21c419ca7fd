const grid = Array.from({ length: 3 }, () => new Array<number>(3).fill(0));
for (let i = 0; i < 3; i++) for (let j = 0; j < 3; j++) grid[i][j] = (grid[i - 1]?.[j] ?? 1) + (grid[i][j - 1] ?? 0.5);
console.log(grid);
