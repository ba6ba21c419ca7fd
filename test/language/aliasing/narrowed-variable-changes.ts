let n = 1;
const spoil = () => {
  n = 2 ** 40 + 0.5;
};
if (n < 10) {
  spoil();
  console.log(n + 1, n | 0);
}
