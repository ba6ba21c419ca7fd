for (const n of [0, 1.005, 2.5, -1.5, 1234.5678, 1e21, 0.00001, 999.9999])
  console.log(n.toFixed(0), n.toFixed(2), n.toPrecision(3), n.toExponential(2), n.toExponential());
