// Floating point on object fields: a flock of birds that steer by separation, alignment and cohesion.

class Vector {
  constructor(
    public x = 0,
    public y = 0,
  ) {}

  get length(): number {
    return Math.sqrt(this.x * this.x + this.y * this.y);
  }

  add(other: Vector, factor = 1): Vector {
    this.x += other.x * factor;
    this.y += other.y * factor;
    return this;
  }

  scale(factor: number): Vector {
    this.x *= factor;
    this.y *= factor;
    return this;
  }

  limit(max: number): Vector {
    const length = this.length;
    return length > max ? this.scale(max / length) : this;
  }

  minus(other: Vector): Vector {
    return new Vector(this.x - other.x, this.y - other.y);
  }
}

const FIELD = 600;
const SIGHT = 55;
const PERSONAL_SPACE = 16;
const ROUNDS = 700;

class Bird {
  private steering = new Vector();
  travelled = 0;

  constructor(
    readonly position: Vector,
    readonly velocity: Vector,
  ) {}

  look(flock: readonly Bird[]): number {
    const centre = new Vector();
    const heading = new Vector();
    const escape = new Vector();
    let neighbours = 0;
    for (const other of flock) {
      if (other === this) continue;
      const offset = other.position.minus(this.position);
      const distance = offset.length;
      if (distance > SIGHT) continue;
      neighbours++;
      centre.add(offset);
      heading.add(other.velocity);
      if (distance < PERSONAL_SPACE) escape.add(offset, -1 / (distance * distance + 0.01));
    }
    this.steering = escape.scale(3);
    if (neighbours > 0) {
      this.steering.add(centre, 0.004 / neighbours).add(heading.scale(1 / neighbours).minus(this.velocity), 0.05);
    }
    return neighbours;
  }

  fly(): void {
    const { position, velocity } = this;
    velocity.add(this.steering.limit(0.4)).scale(1.01).limit(4);
    position.add(velocity);
    if (position.x < 0) position.x += FIELD;
    else if (position.x >= FIELD) position.x -= FIELD;
    if (position.y < 0) position.y += FIELD;
    else if (position.y >= FIELD) position.y -= FIELD;
    this.travelled += velocity.length;
  }
}

function main(): void {
  let seed = 31415;
  const random = (low: number, high: number): number => {
    seed = (seed * 48271) % 2147483647;
    return low + ((high - low) * seed) / 2147483647;
  };
  const flock: Bird[] = [];
  while (flock.length < 200) {
    flock.push(new Bird(new Vector(random(0, FIELD), random(0, FIELD)), new Vector(random(-2, 2), random(-2, 2))));
  }
  let sightings = 0;
  for (let tick = 0; tick < ROUNDS; tick++) {
    for (const bird of flock) sightings += bird.look(flock);
    for (const bird of flock) bird.fly();
  }
  console.log(`sightings ${sightings}`);
  console.log(`travelled ${flock.reduce((sum, bird) => sum + bird.travelled, 0).toFixed(6)}`);
}

main();
