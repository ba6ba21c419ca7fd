import { parse } from "csv-parse";

for await (const record of parse('name,age\n"Smith, A",30\nB,4.5', { columns: true, cast: true })) console.log(record);
