// Allocation-heavy trees and virtual calls: visitors that copy, prune and total a simulated file system.

abstract class Entry {
  constructor(readonly name: string) {}

  abstract accept(visitor: Visitor): void;
  abstract copyNewerThan(day: number): Entry | null;
}

class Document extends Entry {
  constructor(
    name: string,
    readonly bytes: number,
    readonly modified: number,
  ) {
    super(name);
  }

  accept(visitor: Visitor): void {
    visitor.document(this);
  }

  copyNewerThan(day: number): Entry | null {
    return this.modified > day ? new Document(this.name, this.bytes, this.modified) : null;
  }
}

class Shortcut extends Entry {
  constructor(
    name: string,
    readonly target: Entry,
  ) {
    super(name);
  }

  accept(visitor: Visitor): void {
    visitor.shortcut(this);
  }

  copyNewerThan(day: number): Entry | null {
    const target = this.target.copyNewerThan(day);
    return target === null ? null : new Shortcut(this.name, target);
  }
}

class Folder extends Entry {
  readonly entries: Entry[] = [];

  accept(visitor: Visitor): void {
    visitor.enter(this);
    for (const entry of this.entries) entry.accept(visitor);
    visitor.leave();
  }

  copyNewerThan(day: number): Entry | null {
    const copy = new Folder(this.name);
    for (const entry of this.entries) {
      const kept = entry.copyNewerThan(day);
      if (kept) copy.entries.push(kept);
    }
    return copy.entries.length > 0 ? copy : null;
  }
}

abstract class Visitor {
  total = 0;

  abstract document(file: Document): void;
  shortcut(_link: Shortcut): void {}
  enter(_folder: Folder): void {}
  leave(): void {}
}

class DiskUsage extends Visitor {
  document(file: Document): void {
    this.total += Math.ceil(file.bytes / 4096);
  }

  override enter(folder: Folder): void {
    this.total += 1 + (folder.entries.length >> 2);
  }
}

class PathLengths extends Visitor {
  private readonly prefixes: number[] = [0];

  private get prefix(): number {
    return this.prefixes[this.prefixes.length - 1];
  }

  document(file: Document): void {
    this.total += this.prefix + file.name.length;
  }

  override shortcut(link: Shortcut): void {
    link.target.accept(this);
  }

  override enter(folder: Folder): void {
    this.prefixes.push(this.prefix + folder.name.length + 1);
  }

  override leave(): void {
    this.prefixes.pop();
  }
}

const NAMES = ["notes", "src", "photos", "archive", "tmp", "invoices", "a", "build-output"];
const ROUNDS = 120;

let seed = 60013;
function next(limit: number): number {
  seed = (seed * 16807) % 2147483647;
  return seed % limit;
}

function populate(depth: number): Folder {
  const folder = new Folder(NAMES[next(NAMES.length)]);
  const count = 4 + next(6);
  for (let i = 0; i < count; i++) {
    const name = NAMES[next(NAMES.length)];
    if (depth > 0 && next(2) === 0) folder.entries.push(populate(depth - 1));
    else if (i > 0 && next(12) === 0) folder.entries.push(new Shortcut(name, folder.entries[next(i)]));
    else folder.entries.push(new Document(name, next(200000), next(365)));
  }
  return folder;
}

const usage = new DiskUsage();
const paths = new PathLengths();
for (let disk = 0; disk < ROUNDS; disk++) {
  let backup: Entry | null = populate(5);
  for (let day = 0; backup !== null; day += 45) {
    backup.accept(usage);
    backup.accept(paths);
    backup = backup.copyNewerThan(day);
  }
}
console.log(`blocks ${usage.total}`);
console.log(`path lengths ${paths.total}`);
