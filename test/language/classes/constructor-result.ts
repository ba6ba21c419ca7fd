class Registry {
  private static only: Registry | undefined;
  names: string[] = [];
  constructor() {
    if (Registry.only) return Registry.only;
    Registry.only = this;
  }
}
const make = (kind: new () => Registry) => new kind();
new Registry().names.push("first");
console.log(new Registry() === new Registry(), make(Registry).names);

class Cached {
  constructor(cached?: Cached) {
    if (cached) return cached;
  }
}
class Fresh extends Cached {
  isFresh = true;
}
console.log(new Fresh());
