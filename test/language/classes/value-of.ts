class Money {
  constructor(private cents: number) {}
  valueOf() {
    return this.cents;
  }
  toString() {
    return `$${this.cents / 100}`;
  }
  toJSON() {
    return { cents: this.cents };
  }
}
const m = new Money(250);
console.log(+m, `${m}`, m + "", m > new Money(1), String(m), JSON.stringify([m]));
