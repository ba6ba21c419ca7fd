// Integer and bit loops on typed arrays: a Bloom filter, a count-min sketch and HyperLogLog registers.

const ROUNDS = 4;

function mix(key: number, salt: number): number {
  let h = key ^ Math.imul(salt, 0x9e3779b9);
  h = Math.imul(h ^ (h >>> 16), 0x85ebca6b);
  h = Math.imul(h ^ (h >>> 13), 0xc2b2ae35);
  return (h ^ (h >>> 16)) >>> 0;
}

function popCount(word: number): number {
  word -= (word >>> 1) & 0x55555555;
  word = (word & 0x33333333) + ((word >>> 2) & 0x33333333);
  return Math.imul((word + (word >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

class BloomFilter {
  private readonly words: Uint32Array;

  constructor(
    private readonly bits: number,
    private readonly probes: number,
  ) {
    this.words = new Uint32Array(Math.ceil(bits / 32));
  }

  /** Adds a key and tells whether it seemed to be there already. */
  add(key: number): boolean {
    let present = true;
    for (let probe = 0; probe < this.probes; probe++) {
      const bit = mix(key, probe) % this.bits;
      const mask = 1 << (bit & 31);
      if ((this.words[bit >>> 5] & mask) === 0) present = false;
      this.words[bit >>> 5] |= mask;
    }
    return present;
  }

  get filled(): number {
    let count = 0;
    for (const word of this.words) count += popCount(word);
    return count;
  }
}

class CountMin {
  private static readonly WIDTH = 8192;
  private static readonly DEPTH = 4;
  private readonly counters = new Int32Array(CountMin.WIDTH * CountMin.DEPTH);

  increment(key: number): number {
    let estimate = 0x7fffffff;
    for (let row = 0; row < CountMin.DEPTH; row++) {
      const slot = row * CountMin.WIDTH + (mix(key, 100 + row) & (CountMin.WIDTH - 1));
      this.counters[slot] += 1;
      estimate = Math.min(estimate, this.counters[slot]);
    }
    return estimate;
  }
}

function observe(registers: Uint8Array, key: number): void {
  const hash = mix(key, 999);
  const rank = Math.clz32((hash << 10) | 0x200) + 1;
  if (rank > registers[hash >>> 22]) registers[hash >>> 22] = rank;
}

function cardinality(registers: Uint8Array): number {
  let sum = 0;
  for (let i = 0; i < registers.length; i++) sum += 1 / (1 << registers[i]);
  return Math.round((0.7205 * registers.length * registers.length) / sum);
}

function main(): void {
  let state = 20240607;
  let repeats = 0;
  let distinct = 0;
  let checksum = 0;
  const keys = new Uint32Array(250000);
  for (let day = 0; day < ROUNDS; day++) {
    for (let i = 0; i < keys.length; i++) {
      state = (Math.imul(state, 1664525) + 1013904223) | 0;
      keys[i] = state >>> (12 + (i & 7));
    }
    const seen = new BloomFilter(1000003, 5);
    const counts = new CountMin();
    const registers = new Uint8Array(1024);
    for (const key of keys) {
      if (seen.add(key)) repeats++;
      checksum = (Math.imul(checksum, 31) + counts.increment(key)) | 0;
      observe(registers, key);
    }
    distinct += cardinality(registers);
    checksum ^= seen.filled;
  }
  console.log(`repeats ${repeats}, distinct ${distinct}`);
  console.log(`checksum ${checksum >>> 0}`);
}

main();
