let sum = 0;
for (let i = 0; i < 100000; i++) sum += i * 1000;
console.log(sum);
for (let i = 2147483645; i <= 2147483649; i++) console.log(i);
