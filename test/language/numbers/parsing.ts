for (const s of [
  "",
  " 12 ",
  "1e3",
  "0x1F",
  "0b11",
  "0o7",
  "12px",
  ".5",
  "5.",
  "-Infinity",
  "1_0",
  "+1",
  "-0",
  "\n",
  "1e",
  "-0x1",
])
  console.log(Number(s), parseInt(s), parseFloat(s), parseInt(s, 16));
