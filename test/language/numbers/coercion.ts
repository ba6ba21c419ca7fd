console.log(+"3", +"", +true, +[], +[5], +{}, Number(null), Number(undefined), Number(new Date(5)), -"2");
console.log(1 + "2", "3" + 4 + 5, 3 + 4 + "5", "a" + null + undefined + true + [1, 2] + {});

const moments: any[] = [new Date(5), new Date(9), [7], { valueOf: () => -2.5 }];
console.log(Math.max(...moments), Math.min(...moments), Math.max(moments[0], moments[1]));
console.log(Math.floor(moments[3]), Math.sign(moments[3]), Math.log2(moments[2]) > 2, Math.pow(moments[0], 2));
