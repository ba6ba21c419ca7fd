class Color {
  static readonly RED = new Color("red");
  static readonly GREEN = new Color("green");
  static #hidden = 1;
  static readonly all = Object.values(Color);
  static count = 2;
  constructor(readonly label: string) {}
  static hidden() {
    return Color.#hidden;
  }
}
console.log(Color.all, Object.keys(Color), Object.hasOwn(Color, "RED"), Object.hasOwn(Color, "BLUE"));

class Model {
  static table = "models";
  static made = 0;
  static make() {
    this.made++;
  }
}
class User extends Model {}
class Admin extends User {
  static level = 9;
}
console.log(Model, User, Object.entries(Admin));
User.make();
User.make();
Model.table = "things";
console.log(Model.made, User.made, Admin.made, Admin.table);
Admin.table = "admins";
Admin.make();
console.log(Model, User, Object.keys(Admin).sort(), Admin.made, Admin.table);
for (const key in Model) console.log(key);

const labelled = () => 0;
labelled.label = "zero";
console.log(Object.entries(labelled));
