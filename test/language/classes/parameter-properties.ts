class P {
  constructor(
    public x: number,
    readonly y = x * 2,
    private z?: string,
  ) {}
  sum() {
    return `${this.x + this.y}${this.z}`;
  }
}
console.log(new P(1), new P(1, 5, "z").sum());
