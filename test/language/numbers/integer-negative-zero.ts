for (let i = -2; i <= 2; i++) for (let j = -2; j <= 2; j += 2) console.log(i * j, i % j, -i, 1 / (i * j));
