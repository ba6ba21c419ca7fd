import Papa from "papaparse";

const { data, errors } = Papa.parse('name,age\n"Smith, A",30\nB,4.5', { header: true, dynamicTyping: true });
console.log(data, errors, Papa.unparse(data));
