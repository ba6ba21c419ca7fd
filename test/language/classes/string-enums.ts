enum Way {
  Up = "UP",
  Down = "DOWN",
}
const enum Size {
  Small = 1,
  Large = Small * 10,
}
const flip = (w: Way) => (w === Way.Up ? Way.Down : Way.Up);
console.log(flip(Way.Up), Object.values(Way), Size.Large, { [Way.Up]: 1 });
