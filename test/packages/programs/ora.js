import ora from "ora";

const spinner = ora({ text: "Working", stream: process.stdout }).start();
spinner.succeed("Done");
