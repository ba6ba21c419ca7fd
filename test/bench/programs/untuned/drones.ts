// Floating point on object fields: drones that follow waypoints with PID control and Kalman filters.

interface Gains {
  proportional: number;
  integral: number;
  derivative: number;
}

const DT = 0.02;
const SENSOR_VARIANCE = 0.04;
const ROUNDS = 6500;

let state = 123456789;
function noise(): number {
  state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
  return state / 4294967296 - 0.5;
}

function clamp(value: number, bound: number): number {
  return Math.max(-bound, Math.min(bound, value));
}

class Kalman {
  position = 0;
  speed = 0;
  private pp = 1;
  private ps = 0;
  private ss = 1;

  predict(acceleration: number): void {
    this.position += this.speed * DT + 0.5 * acceleration * DT * DT;
    this.speed += acceleration * DT;
    this.pp += DT * (2 * this.ps + DT * this.ss) + 1e-5;
    this.ps += DT * this.ss;
    this.ss += 2e-3;
  }

  correct(measured: number): void {
    const surprise = measured - this.position;
    const positionGain = this.pp / (this.pp + SENSOR_VARIANCE);
    const speedGain = this.ps / (this.pp + SENSOR_VARIANCE);
    this.position += positionGain * surprise;
    this.speed += speedGain * surprise;
    this.ss -= speedGain * this.ps;
    this.ps *= 1 - positionGain;
    this.pp *= 1 - positionGain;
  }
}

class Axis {
  position = 0;
  target = 0;
  private speed = 0;
  private accumulated = 0;
  private readonly filter = new Kalman();

  constructor(private readonly gains: Gains) {}

  step(wind: number): number {
    const { proportional, integral, derivative } = this.gains;
    const error = this.target - this.filter.position;
    this.accumulated = clamp(this.accumulated + error * DT, 2);
    const thrust = clamp(proportional * error + integral * this.accumulated - derivative * this.filter.speed, 8);
    const airspeed = this.speed - wind;
    this.speed += (thrust - 0.05 * airspeed * Math.abs(airspeed)) * DT;
    this.position += this.speed * DT;
    this.filter.predict(thrust);
    this.filter.correct(this.position + noise() * 0.7);
    return thrust;
  }
}

class Drone {
  energy = 0;
  waypoints = 0;
  private readonly axes: Axis[];

  constructor(gains: Gains) {
    this.axes = [new Axis(gains), new Axis(gains), new Axis(gains)];
  }

  step(wind: number): void {
    let miss = 0;
    for (const axis of this.axes) {
      this.energy += axis.step(wind) ** 2 * DT;
      miss += (axis.target - axis.position) ** 2;
    }
    if (Math.sqrt(miss) > 0.3) return;
    this.waypoints++;
    for (const axis of this.axes) axis.target += noise() * 20;
  }
}

function main(): void {
  const fleet: Drone[] = [];
  for (let i = 0; i < 200; i++) {
    fleet.push(new Drone({ proportional: 3 + noise(), integral: 0.3 + noise() / 4, derivative: 3 + noise() }));
  }
  let wind = 0;
  for (let tick = 0; tick < ROUNDS; tick++) {
    wind = wind * 0.995 + noise() * 0.3;
    for (const drone of fleet) drone.step(wind);
  }
  console.log(`waypoints ${fleet.reduce((sum, drone) => sum + drone.waypoints, 0)}`);
  console.log(`energy ${fleet.reduce((sum, drone) => sum + drone.energy, 0).toFixed(4)}`);
}

main();
