console.log(+"3", +"", +true, +[], +[5], +{}, Number(null), Number(undefined), Number(new Date(5)), -"2");
console.log(1 + "2", "3" + 4 + 5, 3 + 4 + "5", "a" + null + undefined + true + [1, 2] + {});
