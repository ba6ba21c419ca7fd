class Id {
  static next = 1;
  static readonly all: Id[] = [];
  static {
    Id.next = 10;
  }
  id = Id.next++;
  static make() {
    const id = new Id();
    this.all.push(id);
    return id;
  }
  static get count() {
    return Id.all.length;
  }
}
Id.make();
Id.make();
console.log(Id.all, Id.count, Id.next);
