class Basket {
  owner: string;
  prices: number[] = [];

  constructor(owner: string) {
    this.owner = owner;
  }

  total(discount: number) {
    let sum = 0;
    for (const price of this.prices) {
      sum += price;
    }
    const isLarge = sum > 5;
    const label = `${this.owner} pays ☃`;
    console.log(label);
    return isLarge ? sum - discount : sum;
  }
}

function kinds(count: number) {
  const mixed = [count, "two", null, { deep: [true] }];
  const stock = new Map([["tea", count]]);
  const bytes = new Uint8Array([1, 2, count]);
  const big = -(BigInt(count) ** 70n);
  const int = 7;
  let calls = 0;
  const bump = () => calls++;
  bump();
  console.log(mixed.length, stock.size, bytes.length, big < 0n, int, calls);
}

async function later(name: string) {
  const before = name.toUpperCase();
  await 0;
  console.log(before);
}

const basket = new Basket(process.argv[2]);
basket.prices.push(1.5, 4);
console.log(basket.total(process.argv.length / 2));
kinds(process.argv.length - 1);
later(basket.owner);
