const date = Object.freeze(new Date(0));
date.setTime(5);
console.log(date, Object.freeze(new Error("cold")).stack, Object.freeze(new URL("http://host/?a=1")).searchParams);
