for (const h of [
  "0x7f.1",
  "2130706433",
  "[0:0::1]",
  "[::ffff:1.2.3.4]",
  "bücher.example",
  "a b",
  "1.2.3.256",
  "[1]",
  "a:99999",
  "%41.example",
])
  console.log(URL.canParse(`http://${h}`) && new URL(`http://${h}`).host);
