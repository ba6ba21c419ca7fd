// RegExp and JSON: read package manifests, match version ranges and write lock files.

interface Manifest {
  name: string;
  private: boolean;
  dependencies: Record<string, string>;
}

interface Version {
  major: number;
  minor: number;
  patch: number;
  prerelease: boolean;
}

interface Locked {
  name: string;
  version: string;
  file: string;
}

const VERSION = /^v?(\d+)\.(\d+)\.(\d+)(-[a-z]+\.\d+)?$/;
const RANGE = /^(\^|~|>=|=)\s*(\S+)$/;
const OPERATORS = ["^", "^", "~", ">= ", "="];
const STEMS = ["left-pad", "@acme/logger", "tiny_queue", "@acme/http.client", "colours"];
const ROUNDS = 2800;

let seed = 1729;
function rand(limit: number): number {
  seed = (seed * 48271) % 2147483647;
  return seed % limit;
}

function randomVersion(): string {
  return `${rand(4)}.${rand(12)}.${rand(20)}${rand(8) === 0 ? `-beta.${rand(5)}` : ""}`;
}

function parseVersion(text: string): Version {
  const match = text.match(VERSION);
  if (!match) throw new Error(`bad version ${text}`);
  return { major: Number(match[1]), minor: Number(match[2]), patch: Number(match[3]), prerelease: !!match[4] };
}

function compare(a: Version, b: Version): number {
  return a.major - b.major || a.minor - b.minor || a.patch - b.patch;
}

function satisfies(version: Version, operator: string, base: Version): boolean {
  const order = compare(version, base);
  if (order < 0 || (version.prerelease && !base.prerelease)) return false;
  if (operator === "^") return version.major === base.major;
  if (operator === "~") return version.major === base.major && version.minor === base.minor;
  return operator === ">=" || order === 0;
}

function bestMatch(published: string[], range: string): string | undefined {
  let best: string | undefined;
  for (const alternative of range.split(/\s*\|\|\s*/)) {
    const match = RANGE.exec(alternative);
    if (!match) continue;
    const base = parseVersion(match[2]);
    for (const candidate of published) {
      const version = parseVersion(candidate);
      if (!satisfies(version, match[1], base)) continue;
      if (best === undefined || compare(version, parseVersion(best)) > 0) best = candidate;
    }
  }
  return best;
}

function main(): void {
  const registry: Record<string, string[]> = {};
  for (let i = 0; i < 60; i++) registry[`${STEMS[i % 5]}${i}`] = Array.from({ length: 10 }, () => randomVersion());
  const names = Object.keys(registry);
  let unresolved = 0;
  let checksum = 0;
  for (let project = 0; project < ROUNDS; project++) {
    const dependencies: Record<string, string> = {};
    for (let i = 0; i < 14; i++) {
      const range = OPERATORS[rand(5)] + randomVersion();
      dependencies[names[rand(names.length)]] = rand(4) === 0 ? `${range} || ^${randomVersion()}` : range;
    }
    const source = JSON.stringify({ name: `app-${project}`, private: rand(2) === 0, dependencies }, null, 2);
    const manifest = JSON.parse(source) as Manifest;
    const lock: Locked[] = [];
    for (const [name, range] of Object.entries(manifest.dependencies)) {
      const version = bestMatch(registry[name], range);
      if (version === undefined) unresolved++;
      else lock.push({ name, version, file: `${name.replace(/^@(\w+)\//, "$1-").replace(/[._]/g, "-")}.tgz` });
    }
    const text = JSON.stringify(lock);
    for (let i = 0; i < text.length; i += 7) checksum = (Math.imul(checksum, 31) + text.charCodeAt(i)) >>> 0;
  }
  console.log(`unresolved ${unresolved}`);
  console.log(`checksum ${checksum}`);
}

main();
