const bag: any = { n: 1, list: [1, { deep: "d" }] };
bag.added = bag.n + "1";
bag.list[1].deep += 1;
bag.n *= 2.5;
bag.f = (x: any) => x + x;
console.log(bag, bag.missing, bag.f(1), bag.f("a"), bag.list.length, bag["li" + "st"][0]);
