// Small immutable objects and floating point: a ray tracer over mirrored spheres.

class Vector {
  constructor(
    readonly x: number,
    readonly y: number,
    readonly z: number,
  ) {}

  plus(other: Vector): Vector {
    return new Vector(this.x + other.x, this.y + other.y, this.z + other.z);
  }

  minus(other: Vector): Vector {
    return new Vector(this.x - other.x, this.y - other.y, this.z - other.z);
  }

  times(factor: number): Vector {
    return new Vector(this.x * factor, this.y * factor, this.z * factor);
  }

  dot(other: Vector): number {
    return this.x * other.x + this.y * other.y + this.z * other.z;
  }

  unit(): Vector {
    return this.times(1 / Math.sqrt(this.dot(this)));
  }
}

interface Sphere {
  centre: Vector;
  radius: number;
  colour: Vector;
  shine: number;
}

interface Hit {
  sphere: Sphere;
  distance: number;
}

const spheres: Sphere[] = [];
for (let index = 0; index < 14; index++) {
  const centre = new Vector((index % 5) * 1.5 - 3, Math.floor(index / 5) * 1.4 - 1.3, 6 + (index % 3));
  spheres.push({
    centre,
    radius: 0.5 + (index % 4) / 10,
    colour: new Vector(index / 14, 0.5, 1 - index / 14),
    shine: 0.4,
  });
}
const light = new Vector(-0.5, 0.8, -0.6).unit();

function nearest(origin: Vector, direction: Vector): Hit | undefined {
  let hit: Hit | undefined;
  for (const sphere of spheres) {
    const offset = sphere.centre.minus(origin);
    const along = offset.dot(direction);
    const inside = sphere.radius * sphere.radius - offset.dot(offset) + along * along;
    if (inside < 0) continue;
    const distance = along - Math.sqrt(inside);
    if (distance > 1e-6 && (hit === undefined || distance < hit.distance)) hit = { sphere, distance };
  }
  return hit;
}

function trace(origin: Vector, direction: Vector, depth: number): Vector {
  const hit = nearest(origin, direction);
  if (hit === undefined) return new Vector(0.1, 0.1, 0.2 + direction.y / 4);
  const point = origin.plus(direction.times(hit.distance));
  const normal = point.minus(hit.sphere.centre).unit();
  const lit = nearest(point, light) === undefined ? Math.max(0, normal.dot(light)) : 0;
  const colour = hit.sphere.colour.times(0.15 + lit);
  if (depth === 0) return colour;
  const bounce = direction.minus(normal.times(2 * direction.dot(normal)));
  return colour.plus(trace(point, bounce, depth - 1).times(hit.sphere.shine));
}

const SIDE = 1000;
let total = new Vector(0, 0, 0);
for (let row = 0; row < SIDE; row++) {
  for (let column = 0; column < SIDE; column++) {
    const direction = new Vector(column / SIDE - 0.5, 0.5 - row / SIDE, 0.9).unit();
    total = total.plus(trace(new Vector(0, 0, 0), direction, 3));
  }
}
console.log(`checksum ${total.x} ${total.y} ${total.z}`);
