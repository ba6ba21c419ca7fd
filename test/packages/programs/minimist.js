import minimist from "minimist";

console.log(
  minimist(["-x", "3", "-abc", "--name=tool", "--no-color", "--deep.key", "1", "rest"], {
    alias: { n: "name" },
    default: { y: 4 },
  }),
);
