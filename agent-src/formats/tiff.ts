// Decodes the first image of a TIFF file. Its pixels come in blocks, which are tiles or else strips of the whole width,
// and a planar file has a set of blocks for each sample. Every block is unpacked to bytes in its place in one raster.

import { Fields, FormatError, startsWith } from "./fields.ts";
import type { Raster } from "./png.ts";
import { decoderFor } from "./tiff-compression.ts";

/** With its file and its PNG, a larger image would not fit a machine with 128 MB. */
const MAX_PIXELS = 6_000_000;
const MAX_BLOCKS = 65_536;
const ENTRY_BYTES = 12;
const PREMULTIPLIED = 1;
const UNSPECIFIED = 0;

enum Tag {
  Width = 256,
  Height = 257,
  BitsPerSample = 258,
  Compression = 259,
  Colours = 262,
  FillOrder = 266,
  StripOffsets = 273,
  Orientation = 274,
  SamplesPerPixel = 277,
  RowsPerStrip = 278,
  StripByteCounts = 279,
  Planar = 284,
  Predictor = 317,
  Palette = 320,
  TileWidth = 322,
  TileHeight = 323,
  TileOffsets = 324,
  TileByteCounts = 325,
  ExtraSamples = 338,
  SampleFormat = 339,
}

enum Colours {
  WhiteIsZero = 0,
  BlackIsZero = 1,
  Rgb = 2,
  Palette = 3,
}

export function isTiff(start: Uint8Array): boolean {
  return startsWith(start, "II*\0") || startsWith(start, "MM\0*");
}

function need(holds: boolean, otherwise: string): void {
  if (!holds) throw new FormatError(otherwise);
}

/** The tagged values that describe an image. */
class Directory {
  readonly fields: Fields;
  readonly isLittleEndian: boolean;
  readonly hasMoreImages: boolean;
  private readonly places = new Map<number, number>();

  constructor(bytes: Uint8Array) {
    this.isLittleEndian = startsWith(bytes, "II");
    const fields = new Fields(bytes, this.isLittleEndian);
    const first = fields.unsigned(4, 4) + 2;
    const end = first + fields.unsigned(first - 2, 2) * ENTRY_BYTES;
    for (let at = first; at < end; at += ENTRY_BYTES) this.places.set(fields.unsigned(at, 2), at);
    this.hasMoreImages = fields.unsigned(end, 4) !== 0;
    this.fields = fields;
  }

  /** A tag's value at `index`. Values that fit in four bytes stand in the entry itself. */
  get(tag: Tag, fallback: number, index = 0): number {
    const { fields } = this;
    const at = this.places.get(tag);
    const count = at === undefined ? 0 : fields.unsigned(at + 4, 4);
    if (at === undefined || index >= count) return fallback;
    const type = fields.unsigned(at + 2, 2);
    const size = type === 1 ? 1 : type === 3 ? 2 : 4;
    return fields.unsigned((count * size <= 4 ? at + 8 : fields.unsigned(at + 8, 4)) + index * size, size);
  }
}

class TiffImage {
  private readonly raster: Raster;
  private readonly bits: number;
  private readonly colours: number;
  private readonly hasPredictor: boolean;

  constructor(private readonly tags: Directory) {
    const [width, height, channels] = [
      tags.get(Tag.Width, 0),
      tags.get(Tag.Height, 0),
      tags.get(Tag.SamplesPerPixel, 1),
    ];
    const bits = tags.get(Tag.BitsPerSample, 1);
    const colours = tags.get(Tag.Colours, Colours.BlackIsZero);
    const predictor = tags.get(Tag.Predictor, 1);
    const extras = channels - (colours === Colours.Rgb ? 3 : 1);
    need(width > 0 && height > 0, "it gives no size");
    need(
      width * height <= MAX_PIXELS,
      `it has ${width}x${height} pixels, and the limit is ${MAX_PIXELS / 1e6} million`,
    );
    need(colours <= Colours.Palette && (extras === 0 || extras === 1), "its colours are not grey, RGB or a palette");
    need(colours !== Colours.Palette || (bits <= 8 && extras === 0), "its palette is of an unusual kind");
    const isUniform = [1, 2, 3].every((index) => tags.get(Tag.BitsPerSample, bits, index) === bits);
    const isWhole = tags.get(Tag.SampleFormat, 1) === 1;
    need(
      [1, 2, 4, 8, 16].includes(bits) && isUniform && isWhole,
      "its samples are not integers of 1, 2, 4, 8 or 16 bits",
    );
    need(predictor === 1 || (predictor === 2 && bits >= 8), "its predictor is of an unusual kind");
    need(tags.get(Tag.FillOrder, 1) === 1 && tags.get(Tag.Orientation, 1) === 1, "it is stored turned or reversed");
    this.raster = { width, height, channels, samples: new Uint8Array(width * height * channels) };
    this.bits = bits;
    this.colours = colours;
    // Only LZW and Deflate use it, whatever the tag says.
    this.hasPredictor = predictor === 2 && ![1, 32773].includes(tags.get(Tag.Compression, 1));
  }

  decode(): Raster {
    const { raster, tags, colours } = this;
    this.readBlocks();
    if (colours === Colours.Palette) return this.throughPalette();
    const { samples, channels } = raster;
    const scale = this.bits < 8 ? 255 / ((1 << this.bits) - 1) : 1;
    if (scale > 1) for (let i = 0; i < samples.length; i++) samples[i] *= scale;
    if (colours === Colours.WhiteIsZero)
      for (let i = 0; i < samples.length; i += channels) samples[i] = 255 - samples[i];
    if (channels % 2 === 1) return raster;
    // NeXT's software, from which the Mac's descends, premultiplies without saying so.
    const extra = tags.get(Tag.ExtraSamples, PREMULTIPLIED);
    if (extra === UNSPECIFIED || isOpaque(raster)) return withoutAlpha(raster);
    if (extra === PREMULTIPLIED) divideByAlpha(raster);
    return raster;
  }

  private readBlocks(): void {
    const { tags } = this;
    const { width, height, channels } = this.raster;
    const isTiled = tags.get(Tag.TileWidth, 0) > 0;
    const blockWidth = isTiled ? tags.get(Tag.TileWidth, 0) : width;
    const blockHeight = Math.min(height, tags.get(isTiled ? Tag.TileHeight : Tag.RowsPerStrip, height) || height);
    const planes = tags.get(Tag.Planar, 1) === 2 ? channels : 1;
    const [across, down] = [Math.ceil(width / blockWidth), Math.ceil(height / blockHeight)];
    const isSane = across * down * planes <= MAX_BLOCKS && across * blockWidth * height <= 2 * MAX_PIXELS;
    need(isSane, "its strips or tiles are too many or too large");
    const decode = decoderFor(tags.get(Tag.Compression, 1));
    const perPixel = channels / planes;
    const rowBytes = Math.ceil((blockWidth * perPixel * this.bits) / 8);
    const buffer = new Uint8Array(rowBytes * blockHeight);
    for (let index = 0; index < across * down * planes; index++) {
      const left = (index % across) * blockWidth;
      const top = (Math.floor(index / across) % down) * blockHeight;
      const plane = Math.floor(index / (across * down));
      const offset = tags.get(isTiled ? Tag.TileOffsets : Tag.StripOffsets, -1, index);
      const length = tags.get(
        isTiled ? Tag.TileByteCounts : Tag.StripByteCounts,
        tags.fields.bytes.length - offset,
        index,
      );
      const rows = Math.min(blockHeight, height - top);
      const block = buffer.subarray(0, rows * rowBytes);
      // No packing is this wasteful, and blocks may share their bytes, so padding could be read again for each.
      const packed = tags.fields.slice(offset, length).subarray(0, 8 * block.length + 1024);
      need(decode(packed, block) >= block.length, "it is damaged: some pixels are missing");
      for (let y = 0; y < rows; y++) {
        const row = block.subarray(y * rowBytes, (y + 1) * rowBytes);
        if (this.hasPredictor) this.addUpDifferences(row, perPixel);
        const count = Math.min(blockWidth, width - left) * perPixel;
        this.placeRow(row, count, ((top + y) * width + left) * channels + plane, planes);
      }
    }
  }

  /** With a predictor, each sample is stored as its difference from the same sample of the pixel before. */
  private addUpDifferences(row: Uint8Array, perPixel: number): void {
    if (this.bits === 8) {
      for (let i = perPixel; i < row.length; i++) row[i] += row[i - perPixel];
      return;
    }
    const [high, low] = this.tags.isLittleEndian ? [1, 0] : [0, 1];
    for (let before = 0, at = 2 * perPixel; at < row.length; before += 2, at += 2) {
      const sum = row[at + low] + row[before + low];
      row[at + low] = sum;
      row[at + high] += row[before + high] + (sum >> 8);
    }
  }

  /** Stores `count` samples, `step` apart. One of 16 bits keeps its high byte. */
  private placeRow(row: Uint8Array, count: number, start: number, step: number): void {
    const { bits } = this;
    const { samples } = this.raster;
    if (bits === 8 && step === 1) {
      samples.set(row.subarray(0, count), start);
      return;
    }
    const kept = Math.min(bits, 8);
    const firstBit = bits === 16 && this.tags.isLittleEndian ? 8 : 0;
    for (let i = 0, bit = firstBit; i < count; i++, bit += bits) {
      samples[start + i * step] = (row[bit >> 3] >> (8 - kept - (bit & 7))) & ((1 << kept) - 1);
    }
  }

  /** The palette lists all the reds, then the greens and the blues, in 16 bits. */
  private throughPalette(): Raster {
    const { width, height, samples: indices } = this.raster;
    const size = 1 << this.bits;
    need(this.tags.get(Tag.Palette, -1, 3 * size - 1) >= 0, "its palette is missing");
    const palette = new Uint8Array(3 * size).map((_, i) => this.tags.get(Tag.Palette, 0, i) >> 8);
    const samples = new Uint8Array(indices.length * 3);
    for (let i = 0; i < indices.length; i++) {
      for (let channel = 0; channel < 3; channel++) samples[i * 3 + channel] = palette[channel * size + indices[i]];
    }
    return { width, height, channels: 3, samples };
  }
}

function isOpaque({ samples, channels }: Raster): boolean {
  for (let i = channels - 1; i < samples.length; i += channels) if (samples[i] !== 255) return false;
  return true;
}

function withoutAlpha({ width, height, channels, samples }: Raster): Raster {
  let kept = 0;
  for (let i = 0; i < samples.length; i += channels) {
    for (let channel = 0; channel < channels - 1; channel++) samples[kept++] = samples[i + channel];
  }
  return { width, height, channels: channels - 1, samples: samples.subarray(0, kept) };
}

function divideByAlpha({ samples, channels }: Raster): void {
  for (let i = channels - 1; i < samples.length; i += channels) {
    const alpha = samples[i];
    if (alpha === 0 || alpha === 255) continue;
    for (let at = i - channels + 1; at < i; at++) samples[at] = Math.min(255, Math.round((samples[at] * 255) / alpha));
  }
}

export function decodeTiff(bytes: Uint8Array): { raster: Raster; hasMoreImages: boolean } {
  const tags = new Directory(bytes);
  return { raster: new TiffImage(tags).decode(), hasMoreImages: tags.hasMoreImages };
}
