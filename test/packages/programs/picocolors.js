import picocolors from "picocolors";

const { red, bold, bgBlue } = picocolors.createColors(true);
console.log(JSON.stringify(red(`a ${bold(bgBlue("b"))} ${red("c")} d`)), picocolors.green("plain"));
