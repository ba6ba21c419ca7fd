for (const value of [1e308, -Number.MAX_VALUE, 2 ** 53, 1.2345e25]) {
  console.log(value.toLocaleString("en-US"), value.toLocaleString("en-US", { minimumFractionDigits: 2 }));
}
