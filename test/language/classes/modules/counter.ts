export interface Options {
  step: number;
}
export let count = 0;
export function bump({ step }: Options) {
  count += step;
}
const original = "renamed";

export { original as rename };
export default function (n: number) {
  return n * 2;
}
