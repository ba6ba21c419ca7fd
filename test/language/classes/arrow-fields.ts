class Button {
  clicks = 0;
  click = () => ++this.clicks;
  plain() {
    return this.clicks;
  }
}
const b = new Button();
const { click } = b;
click();
click();
console.log(b.plain.bind(b)(), b);
