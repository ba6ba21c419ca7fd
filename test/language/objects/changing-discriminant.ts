const job: { state: "new" | "done"; result?: number } = { state: "new" };
function finish(j: typeof job) {
  if (j.state === "new") {
    j.state = "done";
    j.result = 1;
  }
  return j.state;
}
console.log(finish(job), finish(job), job);
