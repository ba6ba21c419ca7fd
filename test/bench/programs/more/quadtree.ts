// Allocation-heavy trees and virtual calls: a persistent quadtree of map markers, with range queries.

interface Marker {
  x: number;
  y: number;
  weight: number;
}

class Box {
  constructor(
    readonly x: number,
    readonly y: number,
    readonly size: number,
  ) {}

  contains(marker: Marker): boolean {
    return marker.x >= this.x && marker.x < this.x + this.size && marker.y >= this.y && marker.y < this.y + this.size;
  }

  overlaps(other: Box): boolean {
    const horizontal = this.x < other.x + other.size && other.x < this.x + this.size;
    return horizontal && this.y < other.y + other.size && other.y < this.y + this.size;
  }

  quadrant(index: number): Box {
    const half = this.size / 2;
    return new Box(this.x + (index % 2) * half, this.y + (index >= 2 ? half : 0), half);
  }

  quadrantOf(marker: Marker): number {
    const half = this.size / 2;
    return (marker.x >= this.x + half ? 1 : 0) + (marker.y >= this.y + half ? 2 : 0);
  }
}

abstract class Quad {
  abstract insert(marker: Marker, bounds: Box): Quad;
  abstract collect(area: Box, bounds: Box, found: Marker[]): void;
  abstract depth(): number;
}

class Bucket extends Quad {
  constructor(private readonly markers: Marker[]) {
    super();
  }

  insert(marker: Marker, bounds: Box): Quad {
    const markers = [...this.markers, marker];
    if (markers.length <= 4 || bounds.size <= 1) return new Bucket(markers);
    let split: Quad = new Branch([EMPTY, EMPTY, EMPTY, EMPTY]);
    for (const each of markers) split = split.insert(each, bounds);
    return split;
  }

  collect(area: Box, _bounds: Box, found: Marker[]): void {
    for (const marker of this.markers) if (area.contains(marker)) found.push(marker);
  }

  depth(): number {
    return 1;
  }
}

class Branch extends Quad {
  constructor(private readonly children: Quad[]) {
    super();
  }

  insert(marker: Marker, bounds: Box): Quad {
    const index = bounds.quadrantOf(marker);
    const children = this.children.slice();
    children[index] = children[index].insert(marker, bounds.quadrant(index));
    return new Branch(children);
  }

  collect(area: Box, bounds: Box, found: Marker[]): void {
    for (let i = 0; i < 4; i++) {
      const part = bounds.quadrant(i);
      if (part.overlaps(area)) this.children[i].collect(area, part, found);
    }
  }

  depth(): number {
    return 1 + this.children.reduce((deepest, child) => Math.max(deepest, child.depth()), 0);
  }
}

const EMPTY: Quad = new Bucket([]);
const WORLD = new Box(0, 0, 4096);
const ROUNDS = 6;

let seed = 8123;
function below(limit: number): number {
  seed = (seed * 48271) % 2147483647;
  return seed % limit;
}

let hits = 0;
let depths = 0;
let checksum = 0;
for (let round = 0; round < ROUNDS; round++) {
  const versions: Quad[] = [];
  let tree = EMPTY;
  for (let i = 1; i <= 8000; i++) {
    tree = tree.insert({ x: below(2048) + below(2048), y: below(4096), weight: below(100) }, WORLD);
    if (i % 500 === 0) versions.push(tree);
  }
  for (let query = 0; query < 2000; query++) {
    const found: Marker[] = [];
    versions[below(versions.length)].collect(new Box(below(3900), below(3900), 20 + below(200)), WORLD, found);
    hits += found.length;
    for (const marker of found) checksum = (checksum * 31 + marker.weight) % 1000000007;
  }
  depths += tree.depth();
}
console.log(`hits ${hits}, depths ${depths}`);
console.log(`checksum ${checksum}`);
