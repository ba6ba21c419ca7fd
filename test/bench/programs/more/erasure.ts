// Integer and bit loops on typed arrays: erasure coding over GF(256), rebuilding lost shards of a stripe.

const DATA_SHARDS = 8;
const PARITY_SHARDS = 4;
const SHARD_BYTES = 8192;
const ROUNDS = 80;

const EXP = new Uint8Array(510);
const LOG = new Uint8Array(256);
for (let power = 0, value = 1; power < 255; power++) {
  EXP[power] = value;
  EXP[power + 255] = value;
  LOG[value] = power;
  value <<= 1;
  if (value & 0x100) value ^= 0x11d;
}

const multiply = (a: number, b: number): number => (a === 0 || b === 0 ? 0 : EXP[LOG[a] + LOG[b]]);
const inverse = (a: number): number => EXP[255 - LOG[a]];

let state = 0x6d2b79f5;
function nextWord(): number {
  state ^= state << 13;
  state ^= state >>> 17;
  state ^= state << 5;
  return state >>> 0;
}

function addScaled(target: Uint8Array, source: Uint8Array, factor: number): void {
  if (factor === 0) return;
  for (let i = 0; i < target.length; i++) target[i] ^= multiply(source[i], factor);
}

/** A row of the coding matrix: the identity for data shards, a Cauchy row for parity shards. */
function codingRow(shard: number): Uint8Array {
  const row = new Uint8Array(DATA_SHARDS);
  if (shard < DATA_SHARDS) row[shard] = 1;
  else for (let column = 0; column < DATA_SHARDS; column++) row[column] = inverse(shard ^ column);
  return row;
}

function combine(row: Uint8Array, shards: Uint8Array[]): Uint8Array {
  const result = new Uint8Array(SHARD_BYTES);
  shards.forEach((shard, i) => addScaled(result, shard, row[i]));
  return result;
}

function invert(matrix: Uint8Array[]): Uint8Array[] {
  const result = matrix.map((_, i) => codingRow(i));
  for (let column = 0; column < DATA_SHARDS; column++) {
    for (let other = column + 1; matrix[column][column] === 0; other++) {
      addScaled(matrix[column], matrix[other], 1);
      addScaled(result[column], result[other], 1);
    }
    const scale = inverse(matrix[column][column]);
    for (let i = 0; i < DATA_SHARDS; i++) {
      matrix[column][i] = multiply(matrix[column][i], scale);
      result[column][i] = multiply(result[column][i], scale);
    }
    for (let row = 0; row < DATA_SHARDS; row++) {
      if (row === column) continue;
      const factor = matrix[row][column];
      addScaled(matrix[row], matrix[column], factor);
      addScaled(result[row], result[column], factor);
    }
  }
  return result;
}

function adler32(bytes: Uint8Array): number {
  let a = 1;
  let b = 0;
  for (let i = 0; i < bytes.length; i++) {
    a = (a + bytes[i]) % 65521;
    b = (b + a) % 65521;
  }
  return ((b << 16) | a) >>> 0;
}

let rebuilt = 0;
let checksum = 0;
for (let stripe = 0; stripe < ROUNDS; stripe++) {
  const data: Uint8Array[] = [];
  for (let shard = 0; shard < DATA_SHARDS; shard++) {
    const bytes = new Uint8Array(SHARD_BYTES);
    for (let i = 0; i < bytes.length; i++) bytes[i] = nextWord() >>> 24;
    data.push(bytes);
  }
  const ids = Array.from({ length: DATA_SHARDS + PARITY_SHARDS }, (_, id) => id);
  const stored = ids.map((id) => combine(codingRow(id), data));
  while (ids.length > DATA_SHARDS) ids.splice(nextWord() % ids.length, 1);
  const survivors = ids.map((id) => stored[id]);
  invert(ids.map((id) => codingRow(id))).forEach((row, id) => {
    const sum = adler32(combine(row, survivors));
    if (sum !== adler32(data[id])) throw new Error(`stripe ${stripe} lost shard ${id}`);
    if (!ids.includes(id)) rebuilt++;
    checksum = (Math.imul(checksum, 131) + sum) >>> 0;
  });
}
console.log(`rebuilt ${rebuilt}`);
console.log(`checksum ${checksum}`);
