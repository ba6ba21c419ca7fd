import dotenv from "dotenv";

console.log(dotenv.parse('A=1\n# note\nB="two\\nlines"'), dotenv.config({ quiet: true }).parsed, process.env.GREETING);
