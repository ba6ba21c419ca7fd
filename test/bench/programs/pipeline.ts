// Promises, async functions and generators: jobs that pass through a bounded channel.

class Channel<T> {
  private readonly items: T[] = [];
  private readonly waiting: (() => void)[] = [];

  constructor(private readonly capacity: number) {}

  async send(item: T): Promise<void> {
    while (this.items.length >= this.capacity) await this.change();
    this.items.push(item);
    this.wake();
  }

  async receive(): Promise<T> {
    while (this.items.length === 0) await this.change();
    const item = this.items.shift() as T;
    this.wake();
    return item;
  }

  private change(): Promise<void> {
    return new Promise<void>((resolve) => {
      this.waiting.push(() => resolve());
    });
  }

  private wake(): void {
    for (const waiter of this.waiting.splice(0, this.waiting.length)) waiter();
  }
}

function* collatz(start: number): Generator<number, void, undefined> {
  for (let value = start; value !== 1; value = value % 2 === 0 ? value / 2 : 3 * value + 1) yield value;
}

async function score(job: number): Promise<number> {
  if (job % 101 === 0) throw new Error(`job ${job} failed`);
  let peak = 0;
  for (const value of collatz(1 + (job % 40))) peak = Math.max(peak, value);
  return peak;
}

const JOBS = 200000;
const WORKERS = 4;

async function work(channel: Channel<number>): Promise<number> {
  let total = 0;
  for (let count = 0; count < JOBS / WORKERS; count++) {
    try {
      total += await score(await channel.receive());
    } catch (error) {
      if (error instanceof Error) total += error.message.length;
    }
  }
  return total;
}

async function main(): Promise<void> {
  const channel = new Channel<number>(16);
  const workers: Promise<number>[] = [];
  for (let worker = 0; worker < WORKERS; worker++) workers.push(work(channel));
  for (let job = 0; job < JOBS; job++) await channel.send(job);
  const totals = await Promise.all(workers);
  console.log(`checksum ${totals.reduce((sum, total) => sum + total, 0)}`);
}

main();
