const numbers = [1, 2];
const wide: (number | string)[] = numbers;
wide.push("three");
console.log(numbers, wide === numbers);
const dogs = [{ name: "d", bark: 1 }];
const animals: { name: string }[] = dogs;
animals.push({ name: "cat" });
console.log(dogs, dogs[1].bark);
