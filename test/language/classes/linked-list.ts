class Link<T> {
  next: Link<T> | null = null;
  constructor(public value: T) {}
}
let head: Link<number> | null = null;
for (let i = 0; i < 5; i++) {
  const link: Link<number> = new Link(i);
  link.next = head;
  head = link;
}
let reversed: Link<number> | null = null;
while (head) {
  const next: Link<number> | null = head.next;
  head.next = reversed;
  reversed = head;
  head = next;
}
console.log(reversed);
