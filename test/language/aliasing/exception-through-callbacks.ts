let visited = 0;
try {
  [[1], [2, 3]].forEach((row) =>
    row.map((n) =>
      "x".replace(/x/, () => {
        visited += n;
        if (n === 2) throw new Error("stop");
        return "";
      }),
    ),
  );
} catch {
  console.log(visited);
}
