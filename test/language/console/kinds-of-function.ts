class A {}
class B extends A {}
async function later() {}
function* many() {}
async function* stream() {}
console.log(A, B, later, many, stream, many());
