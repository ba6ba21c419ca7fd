for (const d of [new Date(985439109007), new Date(-1e14), new Date(8.64e15)])
  console.log(d.toISOString(), d.toUTCString(), `${d}`, d.toLocaleString("en-US"));
