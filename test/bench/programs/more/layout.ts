// Allocation-heavy trees and virtual calls: widget trees that are measured and laid out into frames.

interface Size {
  width: number;
  height: number;
}

interface Frame {
  x: number;
  y: number;
  size: Size;
  children: Frame[];
}

interface Widget {
  measure(maxWidth: number): Size;
  place(x: number, y: number, maxWidth: number): Frame;
}

class Label implements Widget {
  constructor(private readonly characters: number) {}

  measure(maxWidth: number): Size {
    const natural = this.characters * 7;
    const width = Math.max(7, Math.min(natural, maxWidth));
    return { width, height: 16 * Math.ceil(natural / width) };
  }

  place(x: number, y: number, maxWidth: number): Frame {
    return { x, y, size: this.measure(maxWidth), children: [] };
  }
}

class Padding implements Widget {
  constructor(
    private readonly inset: number,
    private readonly child: Widget,
  ) {}

  measure(maxWidth: number): Size {
    const { width, height } = this.child.measure(maxWidth - 2 * this.inset);
    return { width: width + 2 * this.inset, height: height + 2 * this.inset };
  }

  place(x: number, y: number, maxWidth: number): Frame {
    const inner = this.child.place(x + this.inset, y + this.inset, maxWidth - 2 * this.inset);
    return { x, y, size: this.measure(maxWidth), children: [inner] };
  }
}

class Stack implements Widget {
  constructor(
    private readonly horizontal: boolean,
    private readonly items: Widget[],
  ) {}

  private share(maxWidth: number): number {
    return this.horizontal ? Math.floor(maxWidth / this.items.length) : maxWidth;
  }

  measure(maxWidth: number): Size {
    const total: Size = { width: 0, height: 0 };
    for (const item of this.items) {
      const size = item.measure(this.share(maxWidth));
      total.width = this.horizontal ? total.width + size.width : Math.max(total.width, size.width);
      total.height = this.horizontal ? Math.max(total.height, size.height) : total.height + size.height;
    }
    return total;
  }

  place(x: number, y: number, maxWidth: number): Frame {
    const share = this.share(maxWidth);
    let offset = 0;
    const children = this.items.map((item) => {
      const frame = item.place(this.horizontal ? x + offset : x, this.horizontal ? y : y + offset, share);
      offset += this.horizontal ? frame.size.width : frame.size.height;
      return frame;
    });
    return { x, y, size: this.measure(maxWidth), children };
  }
}

class Dice {
  constructor(private state: number) {}

  roll(sides: number): number {
    this.state = (Math.imul(this.state, 1103515245) + 12345) >>> 0;
    return (this.state >>> 12) % sides;
  }
}

function build(dice: Dice, depth: number): Widget {
  const roll = dice.roll(10);
  if (depth === 0 || roll === 0) return new Label(2 + dice.roll(40));
  if (roll < 4) return new Padding(1 + dice.roll(6), build(dice, depth - 1));
  const items: Widget[] = [];
  for (let left = 2 + dice.roll(3); left > 0; left--) items.push(build(dice, depth - 1));
  return new Stack(roll < 6, items);
}

const ROUNDS = 380;

function main(): void {
  const dice = new Dice(77);
  let frames = 0;
  let checksum = 0;
  for (let screen = 0; screen < ROUNDS; screen++) {
    const root = build(dice, 7);
    for (const width of [360, 768, 1440]) {
      const pending: Frame[] = [root.place(0, 0, width)];
      for (let frame = pending.pop(); frame !== undefined; frame = pending.pop()) {
        frames++;
        checksum = (checksum * 17 + frame.x + frame.y + frame.size.width * frame.size.height) % 998244353;
        pending.push(...frame.children);
      }
    }
  }
  console.log(`frames ${frames}`);
  console.log(`checksum ${checksum}`);
}

main();
