function named() {}
const arrow = () => {};
console.log(named, arrow, [() => {}], { method() {} });
