type Link = { next: Link | null };
let head: Link | null = null;
for (let i = 0; i < 1500; i++) head = { next: head };
let n = 0;
for (let at = head; at; at = at.next) n++;
console.log(n);
