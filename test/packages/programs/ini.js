import ini from "ini";

const value = ini.parse("; note\ntop = 1\n[a.b]\nlist[] = x\nlist[] = y\nflag = true");
console.log(JSON.stringify(value), ini.stringify(value));
