function traced(label: string) {
  console.log("evaluate", label);
  return (value: any, context: any): any => {
    const { kind, name, access } = context;
    console.log("apply", label, kind, name, context.static, context.private, Object.keys(access ?? {}), typeof value);
    context.metadata[label] = kind;
    context.addInitializer(function (this: any) {
      console.log("extra", label, typeof this, access?.has(this));
      if (kind === "field" || kind === "accessor") access.set(this, `${access.get(this)}!`);
    });
    const wrap = (code: any) =>
      function (this: unknown, ...args: unknown[]) {
        return `${label}(${code.apply(this, args)})`;
      };
    const init = (initial: unknown) => `${label}[${initial}]`;
    if (kind === "accessor") return { get: wrap(value.get), init };
    return kind === "class" ? undefined : kind === "field" ? init : wrap(value);
  };
}
const key = ["computed"][0] as "computed";

@traced("outer")
@traced("inner")
class Sample {
  @traced("a") @traced("b") field = "f";
  @traced("c") method(n: number) {
    return n + this.#hidden() + this.#secret + this.#cell + this.#view;
  }
  @traced("d") static count = "0";
  @traced("e") static make() {
    return Sample.count + Sample.#own;
  }
  @traced("f") get view() {
    return this.field;
  }
  @traced("g") set view(text: string) {
    this.#cell = text;
  }
  @traced("h") accessor cell = "c";
  @traced("i") #secret = "s";
  @traced("j") #hidden() {
    return "h";
  }
  @traced("k") accessor #cell = "p";
  @traced("l") [key]() {
    return "k";
  }
  @traced("m") get #view() {
    return "v";
  }
  @traced("n") static #own = "o";
  @traced("o") bare?: string;
}
const sample = new Sample();
console.log(sample, sample.method(1), sample.view, sample.cell, sample.computed(), Sample.make());
sample.view = sample.cell = "new";
console.log(sample.method(2), sample.cell);

class Derived extends Sample {
  @traced("p") more() {}
}
console.log({ ...Derived[Symbol.metadata] }, Derived[Symbol.metadata]?.outer);

class Plain {
  accessor size = 1;
  static accessor shared = "s";
  describe() {
    return `plain ${this.size++}${Plain.shared}`;
  }
}
const tools = {
  suffix: "+",
  extend<T extends new (...args: any[]) => { describe(): string }>(Base: T, _: ClassDecoratorContext) {
    const { suffix } = this;
    return class extends Base {
      describe() {
        return super.describe() + suffix;
      }
    };
  },
};
function local(word: string) {
  const marked = (_: unknown, { name }: ClassMethodDecoratorContext) => console.log(word, name);
  @tools.extend
  class Replaced extends Plain {
    static first = new Replaced();
    @marked describe() {
      return super.describe() + word;
    }
    static again = () => new Replaced();
  }
  return [Replaced.first.describe(), Replaced.again().describe(), Replaced.first.size];
}
console.log(
  local("x"),
  local("y"),
  new (
    @tools.extend
    class extends Plain {}
  )().describe(),
);
