console.log(
  JSON.parse('{"a":[1,2],"drop":1,"t":"1970-01-02"}', (k, v) =>
    k === "drop" ? undefined : k === "t" ? new Date(v) : typeof v === "number" ? v + 1 : v,
  ),
);
