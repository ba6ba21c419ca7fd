class Counter<K> extends Map<K, number> {
  bump(k: K) {
    return this.set(k, this.get(k) + 1);
  }
  override get(k: K) {
    return super.get(k) ?? 0;
  }
}
const c = new Counter<string>().bump("a").bump("a");
console.log(c.get("a"), c.get("b"), c, c instanceof Map);
