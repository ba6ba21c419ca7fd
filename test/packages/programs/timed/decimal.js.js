import Decimal from "decimal.js";
import { below, note, report, rounds } from "./support/input.js";

const Long = Decimal.clone({ precision: 120 });

function repayLoan() {
  const rate = new Decimal(1 + below(900)).div(120000);
  let owed = new Decimal(`${10000 + below(500000)}.${below(100)}`);
  const payment = owed.times(rate).div(Decimal.sub(1, rate.plus(1).pow(-120)));
  for (let month = 0; month < 120; month++) {
    owed = owed.plus(owed.times(rate).toDecimalPlaces(2)).minus(payment);
    if (month % 6 === 0) note(owed.toFixed(2));
  }
}

for (let round = rounds(400); round > 0; round--) {
  for (let loan = 0; loan < 6; loan++) repayLoan();
  const number = new Long(2 + below(10000)).div(7);
  note(number.sqrt().toString());
  note(number.ln().div(3).exp().toString());
}
report();
