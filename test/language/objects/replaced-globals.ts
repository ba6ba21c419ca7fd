const original = globalThis.btoa;
console.log(btoa("a"), typeof btoa);
globalThis.btoa = (text: string) => `<${original(text)}>`;
const { btoa: taken } = globalThis;
console.log(btoa("a"), globalThis.btoa("b"), taken("c"), atob("YQ=="));
globalThis["btoa"] = original;
console.log(btoa("a"));

const Plain = global.TextEncoder;
class Loud extends Plain {
  override encode(text = "") {
    return super.encode(text.toUpperCase());
  }
}
const early = new TextEncoder();
Object.defineProperty(global, "TextEncoder", { value: Loud });
console.log(
  new TextEncoder().encode("a"),
  early.encode("a"),
  early instanceof TextEncoder,
  new Loud() instanceof Plain,
);
globalThis.TextEncoder = Plain;
