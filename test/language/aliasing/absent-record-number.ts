const ages: Record<string, number> = { a: 1 };
const age = ages["b" + ""];
ages.c++;
ages.d += 1;
console.log(age, age === undefined, ages, Math.max(ages.z, 1));
