import { customAlphabet, nanoid } from "nanoid";

console.log(/^[\w-]{21}$/.test(nanoid()), nanoid() === nanoid(), /^[abc]{10}$/.test(customAlphabet("abc", 10)()));
