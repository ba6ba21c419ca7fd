namespace Geometry {
  export const unit = 2;
  const secret = 3;
  export function scale(n: number) {
    return n * unit * secret;
  }
  export namespace Deep {
    export class P {
      x = unit;
    }
  }
}
console.log(Geometry.scale(2), new Geometry.Deep.P());
