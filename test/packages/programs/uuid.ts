import { parse, stringify, v4, v5, v7, validate, version } from "uuid";

const named = v5("example.com", v5.DNS);
console.log(named, stringify(parse(named)), validate(v4()), version(v4()), version(v7()), v4() === v4());
