// A child and all that it starts. Most of those stay in the child's process group. One that leaves it, as `timeout`,
// `setsid` and daemons do, is found in the process table by a variable that it has inherited, or by its parent.

import { readdirSync, readFileSync } from "node:fs";
import { decodeUtf8 } from "tsc2c:bytes";
import { type Child, startChild } from "tsc2c:child";
import { sleep } from "tsc2c:io";

const GRACE_MS = 300;
const POLL_MS = 20;
/** The number of an empty group may be given to someone else's, so we look this often whether ours have emptied. */
const RECHECK_MS = 1000;
/** Its name is our own, so that a codeosx that we start adds its mark and does not replace ours. */
const VARIABLE = `CODEOSX_CHILD_${process.pid}_${Math.floor(Math.random() * 1e9)}`;

interface Process {
  id: number;
  parent: number;
  /** The number of the family whose mark it has, or 0. */
  family: number;
}

const withGroups = new Set<Family>();
let lastNumber = 0;
let mayHaveStrays = false;

function processOf(id: string, parent: string, environment: string): Process {
  const at = environment.indexOf(`${VARIABLE}=`);
  const family = at < 0 ? 0 : Number.parseInt(environment.slice(at + VARIABLE.length + 1), 10);
  return { id: Number(id), parent: Number(parent), family };
}

async function listProcesses(): Promise<Process[]> {
  const processes: Process[] = [];
  if (process.platform === "linux") {
    for (const id of readdirSync("/proc").filter((name) => /^\d/.test(name))) {
      try {
        const status = readFileSync(`/proc/${id}/stat`, "utf8");
        const parent = status.slice(status.lastIndexOf(")")).split(" ")[2];
        processes.push(processOf(id, parent, readFileSync(`/proc/${id}/environ`, "utf8")));
      } catch {
        // It has ended, or is another user's.
      }
    }
    return processes;
  }
  const { stdout } = startChild("/bin/ps", ["axeww", "-o", "pid,ppid,command"], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  let text = "";
  for (let bytes = await stdout?.read(); bytes !== undefined; bytes = await stdout?.read()) text += decodeUtf8(bytes);
  stdout?.close();
  for (const line of text.split("\n")) {
    const ids = /^ *(\d+) +(\d+) /.exec(line);
    if (ids) processes.push(processOf(ids[1], ids[2], line));
  }
  return processes;
}

/** The processes that have one of these marks, and their descendants. */
async function findMarked(isWanted: (family: number) => boolean): Promise<number[]> {
  const processes = await listProcesses().catch((): Process[] => []);
  const found = new Set(processes.filter(({ family }) => family > 0 && isWanted(family)).map(({ id }) => id));
  for (const parent of found) for (const each of processes) if (each.parent === parent) found.add(each.id);
  return [...found];
}

function send(id: number, signal: "SIGTERM" | "SIGKILL" | 0): boolean {
  try {
    return process.kill(id, signal);
  } catch {
    return false;
  }
}

export class Family {
  readonly number = ++lastNumber;
  /** For the child's environment. */
  readonly mark: Record<string, string> = {};
  private group: number | undefined;

  /** `onGone` is called once its process group is empty. */
  constructor(
    readonly leavesNothing = false,
    private readonly onGone?: () => void,
  ) {
    this.mark[VARIABLE] = String(this.number);
    mayHaveStrays ||= !leavesNothing;
  }

  /** The child must lead a process group. */
  adopt(child: Child): void {
    this.group = -child.pid;
    withGroups.add(this);
    const recheck = (): void => {
      if (this.isAlive) setTimeout(recheck, RECHECK_MS).unref();
    };
    child.exited.then(recheck);
  }

  /** Whether its process group still has a process. */
  get isAlive(): boolean {
    return this.signal(0);
  }

  signal(name: "SIGTERM" | "SIGKILL" | 0): boolean {
    if (this.group !== undefined && send(this.group, name)) return true;
    this.group = undefined;
    if (withGroups.delete(this)) this.onGone?.();
    return false;
  }
}

/** Gives the processes a moment to clean up, and then kills them. */
async function end(families: Family[], isWanted: ((family: number) => boolean) | undefined): Promise<void> {
  // They are looked for first, while each still has its parent.
  let strays = isWanted ? await findMarked(isWanted) : [];
  const signalAll = (name: "SIGTERM" | "SIGKILL" | 0): boolean => {
    strays = strays.filter((id) => send(id, name));
    return families.filter((family) => family.signal(name)).length + strays.length > 0;
  };
  if (!signalAll("SIGTERM")) return;
  for (let waited = 0; waited < GRACE_MS && signalAll(0); waited += POLL_MS) await sleep(POLL_MS);
  signalAll("SIGKILL");
  // One may have started another as it went.
  if (isWanted) for (const id of await findMarked(isWanted)) send(id, "SIGKILL");
}

export function endFamilies(families: Family[]): Promise<void> {
  const numbers = families.filter(({ leavesNothing }) => !leavesNothing).map(({ number }) => number);
  return end(families, numbers.length > 0 ? (family): boolean => numbers.includes(family) : undefined);
}

/** For when codeosx exits. */
export function endAllFamilies(): Promise<void> {
  return end([...withGroups], mayHaveStrays ? (): boolean => true : undefined);
}
