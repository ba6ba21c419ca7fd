const box: { v: number | string } = { v: 1 };
const change = () => {
  box.v = "now text";
};
if (typeof box.v === "number") {
  change();
  console.log(box.v, `${box.v}`);
}
