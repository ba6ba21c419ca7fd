// Times some work on a small and a large input. Prints a line for each: name, size, nanoseconds, checksum.

type Work = () => number;

const SIZES = [16, 100000];
const MILLISECONDS = 12;

export function time(name: string, prepare: (size: number) => Work): void {
  for (const size of SIZES) {
    const work = prepare(size);
    const checksum = work();
    let calls = 0;
    const start = performance.now();
    for (let batch = 1; performance.now() - start < MILLISECONDS; batch *= 2) {
      for (let call = 0; call < batch; call++) work();
      calls += batch;
    }
    console.log(`${name}\t${size}\t${((performance.now() - start) * 1e6) / calls}\t${checksum}`);
  }
}
