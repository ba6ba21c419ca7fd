// Discriminated unions and exceptions: a parcel-tracking state machine that rejects illegal events.

type Status =
  | { state: "labelled"; grams: number }
  | { state: "moving"; grams: number; depot: number; hops: number }
  | { state: "held"; grams: number; depot: number; duty: number }
  | { state: "delivered"; signedBy: string; fee: number }
  | { state: "returned"; reason: string };

type Scan =
  | { type: "arrive"; depot: number }
  | { type: "inspect"; rate: number }
  | { type: "pay"; amount: number }
  | { type: "deliver"; recipient: string | null }
  | { type: "archive" };

class TransitionError extends Error {
  constructor(
    readonly code: number,
    message: string,
  ) {
    super(message);
    this.name = "TransitionError";
  }
}

const RECIPIENTS = ["Ada", "Bertrand", "Chidi", "front desk"];
const ROUNDS = 400000;

let state = 0x1badf00d;
function random(limit: number): number {
  state ^= state << 13;
  state ^= state >>> 17;
  state ^= state << 5;
  return (state >>> 0) % limit;
}

function nextScan(status: Status): Scan {
  if (random(150) === 0) return { type: "pay", amount: random(50) };
  switch (status.state) {
    case "labelled":
      return { type: "arrive", depot: random(200) };
    case "held":
      return { type: "pay", amount: 20 + random(300) };
    case "moving": {
      const roll = random(10);
      if (roll < 7) return { type: "arrive", depot: random(200) };
      if (roll < 8) return { type: "inspect", rate: 1 + random(8) };
      return { type: "deliver", recipient: random(9) === 0 ? null : RECIPIENTS[random(RECIPIENTS.length)] };
    }
    default:
      return { type: "archive" };
  }
}

function advance(status: Status, scan: Scan): Status {
  switch (scan.type) {
    case "arrive":
      if (status.state === "labelled") return { state: "moving", grams: status.grams, depot: scan.depot, hops: 1 };
      if (status.state !== "moving") break;
      if (status.depot === scan.depot) throw new TransitionError(409, `already at depot ${scan.depot}`);
      if (status.hops >= 12) return { state: "returned", reason: "routing loop" };
      return { ...status, depot: scan.depot, hops: status.hops + 1 };
    case "inspect":
      if (status.state !== "moving") break;
      return { state: "held", grams: status.grams, depot: status.depot, duty: (status.grams * scan.rate) >> 6 };
    case "pay":
      if (status.state !== "held") break;
      if (scan.amount < status.duty) return { ...status, duty: status.duty - scan.amount };
      return { state: "moving", grams: status.grams, depot: status.depot, hops: 0 };
    case "deliver":
      if (status.state !== "moving") break;
      if (scan.recipient === null) return { state: "returned", reason: "nobody home" };
      return { state: "delivered", signedBy: scan.recipient, fee: 300 + status.hops * 25 + (status.grams >> 4) };
    case "archive":
      return { state: "labelled", grams: 50 + random(5000) };
  }
  throw new TransitionError(400, `cannot ${scan.type} a parcel that is ${status.state}`);
}

function earnings(status: Status): number {
  if (status.state === "delivered") return status.fee + status.signedBy.length;
  return status.state === "returned" ? status.reason.length : 0;
}

function main(): void {
  const parcels: Status[] = [];
  for (let i = 0; i < 3000; i++) parcels.push({ state: "labelled", grams: 50 + random(5000) });
  let revenue = 0;
  let rejected = 0;
  let checksum = 0;
  for (let step = 0; step < ROUNDS; step++) {
    const id = random(parcels.length);
    try {
      parcels[id] = advance(parcels[id], nextScan(parcels[id]));
      revenue += earnings(parcels[id]);
    } catch (error) {
      if (!(error instanceof TransitionError)) throw error;
      rejected++;
      checksum = (checksum * 33 + error.code + error.message.length + id) % 1000003;
    }
  }
  console.log(`revenue ${revenue}, rejected ${rejected}`);
  console.log(`checksum ${checksum}`);
}

main();
