import BN from "bn.js";

const big = new BN("123456789012345678901234567890");
console.log(
  big.mul(big).toString(),
  big.divn(97).toString(16),
  big
    .toRed(BN.red(new BN(1000003)))
    .redPow(new BN(65537))
    .fromRed()
    .toNumber(),
);
