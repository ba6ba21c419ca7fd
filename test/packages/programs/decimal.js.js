import Decimal from "decimal.js";

console.log(
  new Decimal(0.1).plus(0.2).toString(),
  new Decimal(2).sqrt().toFixed(15),
  Decimal.pow(7, 40).toString(),
  new Decimal("123.456").div(7).ln().toString(),
);
