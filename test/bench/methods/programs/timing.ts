// Times some work on a small and a large input. Prints a line for each: name, size, nanoseconds, checksum.

type Work = () => number;

const SIZES = [16, 100000];
const MILLISECONDS = 12;
/** Without a store, the C compiler would drop work that has no effect. */
const results = new Float64Array(2);

/** In milliseconds. Unlike the clock, it does not run while other programs have the processor. */
function cpuTime(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

export function time(name: string, prepare: (size: number) => Work): void {
  for (const size of SIZES) {
    const work = prepare(size);
    const checksum = work();
    let calls = 0;
    const start = cpuTime();
    for (let batch = 1; cpuTime() - start < MILLISECONDS; batch *= 2) {
      for (let call = 0; call < batch; call++) results[call & 1] = work();
      calls += batch;
    }
    console.log(`${name}\t${size}\t${((cpuTime() - start) * 1e6) / calls}\t${checksum}`);
  }
}
