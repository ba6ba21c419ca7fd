// 32-bit arithmetic on typed arrays: SHA-256, and a matrix product in doubles.

function fractionBits(root: number): number {
  return Math.floor((root - Math.floor(root)) * 4294967296);
}

const primes: number[] = [];
for (let candidate = 2; primes.length < 64; candidate++) {
  if (primes.every((prime) => candidate % prime !== 0)) primes.push(candidate);
}
const ROUND_KEYS = new Uint32Array(primes.map((prime) => fractionBits(Math.cbrt(prime))));

function rotate(word: number, bits: number): number {
  return (word >>> bits) | (word << (32 - bits));
}

function compress(state: Uint32Array, words: Uint32Array, data: Uint8Array, at: number): void {
  for (let index = 0; index < 16; index++) {
    const first = at + index * 4;
    words[index] = (data[first] << 24) | (data[first + 1] << 16) | (data[first + 2] << 8) | data[first + 3];
  }
  for (let index = 16; index < 64; index++) {
    const far = words[index - 15];
    const near = words[index - 2];
    const mixed =
      (rotate(far, 7) ^ rotate(far, 18) ^ (far >>> 3)) + (rotate(near, 17) ^ rotate(near, 19) ^ (near >>> 10));
    words[index] = words[index - 16] + words[index - 7] + mixed;
  }
  let a = state[0];
  let b = state[1];
  let c = state[2];
  let d = state[3];
  let e = state[4];
  let f = state[5];
  let g = state[6];
  let h = state[7];
  for (let index = 0; index < 64; index++) {
    const choice = (e & f) ^ (~e & g);
    const first = (h + (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + choice + ROUND_KEYS[index] + words[index]) | 0;
    const second = ((rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + ((a & b) ^ (a & c) ^ (b & c))) | 0;
    h = g;
    g = f;
    f = e;
    e = (d + first) | 0;
    d = c;
    c = b;
    b = a;
    a = (first + second) | 0;
  }
  [a, b, c, d, e, f, g, h].forEach((word, index) => {
    state[index] += word;
  });
}

function multiply(left: Float64Array, right: Float64Array, side: number): Float64Array {
  const product = new Float64Array(side * side);
  for (let row = 0; row < side; row++) {
    for (let column = 0; column < side; column++) {
      let sum = 0;
      for (let index = 0; index < side; index++) sum += left[row * side + index] * right[index * side + column];
      product[row * side + column] = sum / side;
    }
  }
  return product;
}

const data = new Uint8Array(1 << 18);
for (let index = 0; index < data.length; index++) data[index] = (index * 131) ^ (index >> 7);
const state = new Uint32Array(primes.slice(0, 8).map((prime) => fractionBits(Math.sqrt(prime))));
const words = new Uint32Array(64);
for (let round = 0; round < 80; round++) for (let at = 0; at < data.length; at += 64) compress(state, words, data, at);

const SIDE = 120;
const step = new Float64Array(SIDE * SIDE);
for (let index = 0; index < step.length; index++) step[index] = data[index] / 128;
let power = step;
for (let round = 0; round < 40; round++) power = multiply(power, step, SIDE) as Float64Array<ArrayBuffer>;
console.log(`digest ${state[0].toString(16)} ${state[7].toString(16)}, corner ${power[0]}`);
