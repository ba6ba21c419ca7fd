// Integer and bit loops on typed arrays: blur packed pixels, dither them to one bit, and count the runs.

const WIDTH = 512;
const HEIGHT = 384;
const ROUNDS = 30;

let seed = 987654321;
function nextByte(): number {
  seed = (Math.imul(seed, 22695477) + 1) | 0;
  return (seed >>> 16) & 0xff;
}

function makePhoto(frame: number): Uint32Array {
  const pixels = new Uint32Array(WIDTH * HEIGHT);
  for (let y = 0; y < HEIGHT; y++) {
    for (let x = 0; x < WIDTH; x++) {
      const red = (x + frame * 5) & 0xff;
      const green = ((x ^ y) + (nextByte() >> 4)) & 0xff;
      const blue = ((x * y) >> 7) & 0xff;
      pixels[y * WIDTH + x] = (0xff << 24) | (red << 16) | (green << 8) | blue;
    }
  }
  return pixels;
}

function average(a: number, b: number): number {
  return (a & b) + (((a ^ b) & 0xfefefefe) >>> 1);
}

function blur(pixels: Uint32Array): Uint32Array {
  const out = pixels.slice();
  for (let y = 1; y < HEIGHT - 1; y++) {
    for (let at = y * WIDTH + 1; at < (y + 1) * WIDTH - 1; at++) {
      const around = average(average(pixels[at - 1], pixels[at + 1]), average(pixels[at - WIDTH], pixels[at + WIDTH]));
      out[at] = average(pixels[at], around);
    }
  }
  return out;
}

function equalizedGrey(pixels: Uint32Array): Int32Array {
  const grey = new Int32Array(pixels.length);
  const histogram = new Uint32Array(256);
  for (let i = 0; i < pixels.length; i++) {
    const pixel = pixels[i];
    grey[i] = (77 * ((pixel >>> 16) & 0xff) + 150 * ((pixel >>> 8) & 0xff) + 29 * (pixel & 0xff)) >> 8;
    histogram[grey[i]]++;
  }
  for (let level = 1; level < 256; level++) histogram[level] += histogram[level - 1];
  for (let i = 0; i < grey.length; i++) grey[i] = Math.floor((histogram[grey[i]] * 255) / grey.length);
  return grey;
}

function floydSteinberg(grey: Int32Array): Uint8Array {
  const bitmap = new Uint8Array(grey.length >> 3);
  for (let y = 0; y < HEIGHT; y++) {
    for (let x = 0; x < WIDTH; x++) {
      const at = y * WIDTH + x;
      const white = grey[at] >= 128;
      const error = grey[at] - (white ? 255 : 0);
      if (white) bitmap[at >> 3] |= 0x80 >> (at & 7);
      if (x + 1 < WIDTH) grey[at + 1] += (error * 7) >> 4;
      if (y + 1 === HEIGHT) continue;
      if (x > 0) grey[at + WIDTH - 1] += (error * 3) >> 4;
      grey[at + WIDTH] += (error * 5) >> 4;
      if (x + 1 < WIDTH) grey[at + WIDTH + 1] += error >> 4;
    }
  }
  return bitmap;
}

function main(): void {
  let runs = 0;
  let hash = 0x811c9dc5;
  for (let frame = 0; frame < ROUNDS; frame++) {
    let previous = 0;
    for (const byte of floydSteinberg(equalizedGrey(blur(makePhoto(frame))))) {
      hash = Math.imul(hash ^ byte, 0x01000193);
      for (let edges = byte ^ ((byte >> 1) | (previous << 7)); edges !== 0; edges &= edges - 1) runs++;
      previous = byte & 1;
    }
  }
  console.log(`runs ${runs}`);
  console.log(`checksum ${(hash >>> 0).toString(16)}`);
}

main();
