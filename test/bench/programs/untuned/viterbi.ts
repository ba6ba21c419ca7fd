// Dynamic programming on arrays: Viterbi decoding and the forward pass of a hidden Markov model.

const STATES = 20;
const SYMBOLS = 12;
const ROUNDS = 35;

let seed = 11939;
function uniform(): number {
  seed = (seed * 48271) % 2147483647;
  return seed / 2147483647;
}

function distribution(size: number): number[] {
  const weights = Array.from({ length: size }, () => 0.005 + uniform() * uniform() * uniform());
  const sum = weights.reduce((a, b) => a + b, 0);
  return weights.map((weight) => weight / sum);
}

function sample(probabilities: number[]): number {
  let left = uniform();
  for (let i = 0; i < probabilities.length; i++) {
    left -= probabilities[i];
    if (left <= 0) return i;
  }
  return probabilities.length - 1;
}

class Model {
  readonly initial: number[] = distribution(STATES);
  readonly transition: number[][] = Array.from({ length: STATES }, () => distribution(STATES));
  readonly emission: number[][] = Array.from({ length: STATES }, () => distribution(SYMBOLS));

  simulate(length: number): [number[], number[]] {
    const hidden: number[] = [];
    for (let t = 0; t < length; t++) hidden.push(sample(t === 0 ? this.initial : this.transition[hidden[t - 1]]));
    return [hidden, hidden.map((state) => sample(this.emission[state]))];
  }

  decode(observed: number[]): number[] {
    const moves = this.transition.map((row) => row.map((p) => Math.round(-1000 * Math.log(p))));
    const emits = this.emission.map((row) => row.map((p) => Math.round(-1000 * Math.log(p))));
    let costs = emits.map((row) => row[observed[0]]);
    const cameFrom: number[][] = [];
    for (let t = 1; t < observed.length; t++) {
      const next: number[] = [];
      const sources: number[] = [];
      for (let to = 0; to < STATES; to++) {
        let best = Infinity;
        let source = 0;
        for (let from = 0; from < STATES; from++) {
          const cost = costs[from] + moves[from][to];
          if (cost < best) {
            best = cost;
            source = from;
          }
        }
        next.push(best + emits[to][observed[t]]);
        sources.push(source);
      }
      costs = next;
      cameFrom.push(sources);
    }
    const path = [costs.indexOf(Math.min(...costs))];
    for (let t = cameFrom.length - 1; t >= 0; t--) path.push(cameFrom[t][path[path.length - 1]]);
    return path.reverse();
  }

  logLikelihood(observed: number[]): number {
    let belief = this.initial;
    let total = 0;
    for (const symbol of observed) {
      const next = new Array<number>(STATES).fill(0);
      let scale = 0;
      for (let from = 0; from < STATES; from++) {
        const mass = belief[from] * this.emission[from][symbol];
        scale += mass;
        for (let to = 0; to < STATES; to++) next[to] += mass * this.transition[from][to];
      }
      belief = next.map((mass) => mass / scale);
      total += Math.log(scale);
    }
    return total;
  }
}

function main(): void {
  let correct = 0;
  let likelihood = 0;
  for (let trial = 0; trial < ROUNDS; trial++) {
    const model = new Model();
    const [hidden, observed] = model.simulate(800);
    correct += model.decode(observed).filter((state, t) => state === hidden[t]).length;
    likelihood += model.logLikelihood(observed);
  }
  console.log(`correct states ${correct}`);
  console.log(`log likelihood ${likelihood.toFixed(4)}`);
}

main();
