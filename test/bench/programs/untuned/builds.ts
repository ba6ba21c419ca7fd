// Closures, generics, Map/Set and sorting: incremental builds of a task graph, reported through events.

interface Task {
  name: string;
  team: string;
  cost: number;
  needs: string[];
}

interface Finished {
  task: Task;
  at: number;
}

class Emitter<T> {
  private listeners: ((event: T) => void)[] = [];

  subscribe(listener: (event: T) => void): () => void {
    this.listeners.push(listener);
    return () => {
      this.listeners = this.listeners.filter((other) => other !== listener);
    };
  }

  emit(event: T): void {
    for (const listener of this.listeners) listener(event);
  }
}

function reachable<T>(roots: T[], edges: (node: T) => T[]): Set<T> {
  const seen = new Set<T>(roots);
  const stack = [...roots];
  while (stack.length > 0) {
    for (const next of edges(stack.pop()!)) {
      if (seen.has(next)) continue;
      seen.add(next);
      stack.push(next);
    }
  }
  return seen;
}

function sortedBy<T>(items: T[], key: (item: T) => number): T[] {
  return [...items].sort((a, b) => key(a) - key(b));
}

const TEAMS = ["core", "web", "mobile", "data", "infra"];
const ROUNDS = 100;

let seed = 7057;
function upTo(limit: number): number {
  seed = (seed * 16807) % 2147483647;
  return seed % limit;
}

const tasks = new Map<string, Task>();
const dependents = new Map<string, string[]>();
const names: string[] = [];
for (let i = 0; i < 2500; i++) {
  const team = TEAMS[upTo(TEAMS.length)];
  const name = `//${team}/lib${i}`;
  const needs = new Set<string>();
  for (let n = i === 0 ? 0 : 1 + upTo(4); n > 0; n--) needs.add(names[i - 1 - upTo(Math.min(i, 300))]);
  tasks.set(name, { name, team, cost: 1 + upTo(90), needs: [...needs] });
  dependents.set(name, []);
  needs.forEach((need) => dependents.get(need)!.push(name));
  names.push(name);
}

function rebuild(changed: string[], events: Emitter<Finished>): number {
  const dirty = reachable(changed, (name) => dependents.get(name) ?? []);
  const blockers = new Map<string, number>();
  for (const name of dirty) blockers.set(name, tasks.get(name)!.needs.filter((need) => dirty.has(need)).length);
  const workers = [0, 0, 0, 0, 0, 0];
  let wave = [...dirty].filter((name) => blockers.get(name) === 0);
  while (wave.length > 0) {
    const ready = sortedBy(
      wave.sort().map((name) => tasks.get(name)!),
      (task) => -task.cost,
    );
    wave = [];
    for (const task of ready) {
      const idle = workers.indexOf(Math.min(...workers));
      workers[idle] += task.cost;
      events.emit({ task, at: workers[idle] });
      for (const next of dependents.get(task.name)!) {
        const left = blockers.get(next)! - 1;
        blockers.set(next, left);
        if (left === 0) wave.push(next);
      }
    }
    workers.fill(Math.max(...workers));
  }
  return workers[0];
}

const events = new Emitter<Finished>();
const bills = new Map<string, number>();
events.subscribe(({ task }) => {
  bills.set(task.team, (bills.get(task.team) ?? 0) + task.cost);
});
let elapsed = 0;
let checksum = 0;
for (let commit = 0; commit < ROUNDS; commit++) {
  const watched = TEAMS[commit % TEAMS.length];
  const unsubscribe = events.subscribe(({ task, at }) => {
    if (task.team === watched) checksum = (checksum * 31 + at) % 1000000007;
  });
  elapsed += rebuild(
    [0, 1, 2].map(() => names[upTo(names.length)]),
    events,
  );
  unsubscribe();
}
console.log(
  sortedBy([...bills.keys()], (team) => bills.get(team)!)
    .map((t) => `${t} ${bills.get(t)}`)
    .join(", "),
);
console.log(`elapsed ${elapsed}, checksum ${checksum}`);
