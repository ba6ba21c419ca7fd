// Floating point on object fields: a flag of Verlet particles and links, blown against a ball.

interface Particle {
  x: number;
  y: number;
  z: number;
  oldX: number;
  oldY: number;
  oldZ: number;
  pinned: boolean;
}

interface Link {
  a: Particle;
  b: Particle;
  rest: number;
}

const COLUMNS = 32;
const ROWS = 24;
const SPACING = 0.1;
const DAMPING = 0.99;
const BALL = { x: 1.6, y: -1.5, z: 0.7, radius: 0.6 };
const ROUNDS = 1100;

let seed = 8191;
function gust(): number {
  seed = (seed * 16807) % 2147483647;
  return seed / 2147483647 - 0.35;
}

function weave(): { particles: Particle[]; links: Link[] } {
  const particles: Particle[] = [];
  const links: Link[] = [];
  for (let row = 0; row < ROWS; row++) {
    for (let column = 0; column < COLUMNS; column++) {
      const x = column * SPACING;
      const y = -row * SPACING;
      const particle: Particle = { x, y, z: 0, oldX: x, oldY: y, oldZ: 0, pinned: row === 0 && column % 4 === 0 };
      if (column > 0) links.push({ a: particles[particles.length - 1], b: particle, rest: SPACING });
      if (row > 0) links.push({ a: particles[particles.length - COLUMNS], b: particle, rest: SPACING });
      particles.push(particle);
    }
  }
  return { particles, links };
}

function integrate(p: Particle, wind: number, dt: number): void {
  const { x, y, z } = p;
  p.x += (x - p.oldX) * DAMPING + wind * 0.2 * dt * dt;
  p.y += (y - p.oldY) * DAMPING - 9.81 * dt * dt;
  p.z += (z - p.oldZ) * DAMPING + wind * dt * dt;
  p.oldX = x;
  p.oldY = y;
  p.oldZ = z;
}

function nudge(p: Particle, dx: number, dy: number, dz: number, amount: number): void {
  if (p.pinned) return;
  p.x += dx * amount;
  p.y += dy * amount;
  p.z += dz * amount;
}

function relax({ a, b, rest }: Link): number {
  const dx = b.x - a.x;
  const dy = b.y - a.y;
  const dz = b.z - a.z;
  const length = Math.sqrt(dx * dx + dy * dy + dz * dz);
  const stretch = (length - rest) / length;
  nudge(a, dx, dy, dz, stretch / 2);
  nudge(b, dx, dy, dz, -stretch / 2);
  return Math.abs(stretch);
}

function collide(p: Particle): void {
  const dx = p.x - BALL.x;
  const dy = p.y - BALL.y;
  const dz = p.z - BALL.z;
  const squared = dx * dx + dy * dy + dz * dz;
  if (squared < BALL.radius * BALL.radius) nudge(p, dx, dy, dz, BALL.radius / Math.sqrt(squared) - 1);
}

const { particles, links } = weave();
let strain = 0;
for (let frame = 0; frame < ROUNDS; frame++) {
  const wind = gust() * 30;
  for (const particle of particles) if (!particle.pinned) integrate(particle, wind, 1 / 60);
  for (let pass = 0; pass < 5; pass++) {
    for (const link of links) strain += relax(link);
  }
  particles.forEach(collide);
}
console.log(`strain ${strain.toFixed(5)}`);
console.log(`checksum ${particles.reduce((sum, p) => sum + p.x + p.y + p.z, 0).toFixed(8)}`);
