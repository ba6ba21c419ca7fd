const target = { n: 1, flag: true };
Object.assign(target, JSON.parse('{"n":2.5,"flag":false,"more":[]}'));
console.log(target.n * 2, target.flag, target);
