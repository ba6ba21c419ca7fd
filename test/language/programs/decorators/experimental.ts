Object.assign(Reflect, {
  metadata: (name: string, value: any) => (_: unknown, key?: string) =>
    void console.log(key, name, Array.isArray(value) ? value.map((type) => type?.name) : value?.name),
});

function traced(label: string): any {
  console.log("evaluate", label);
  return (target: unknown, key?: string, detail?: unknown) =>
    void console.log(
      "apply",
      label,
      typeof target,
      key,
      typeof detail === "object" ? Object.keys(detail ?? {}) : detail,
    );
}
function doubled(_: unknown, _key: string, descriptor: PropertyDescriptor) {
  const original = descriptor.value;
  descriptor.value = function (...args: unknown[]) {
    return 2 * original.apply(this, args);
  };
}
function watched(target: object, key: string) {
  Object.defineProperty(target, key, { set: (value) => console.log("set", key, value) });
}
function tagged<T extends new (...args: any[]) => object>(Base: T) {
  return class extends Base {
    tag = "tagged";
  };
}

enum Level {
  Low,
  High,
}
class Store {
  total() {
    return 1;
  }
}

@traced("class")
@tagged
class Service extends Store {
  @traced("static") static shared: string[] = [];
  @watched level: Level = Level.High;
  @traced("field") when?: Date;
  constructor(
    @traced("first") readonly store: Store,
    @traced("second") options: { a: number },
  ) {
    super();
  }
  @traced("method") @doubled total(@traced("extra") extra: number = 0, check?: () => boolean): number {
    return super.total() + extra;
  }
  @traced("getter") get ready(): boolean {
    return true;
  }
  @traced("async") async load() {}
  static make() {
    return new Service(new Store(), { a: 1 });
  }
}
const service = Service.make();
console.log({ ...service }, service.total(4));
