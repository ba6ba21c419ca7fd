// Unlike their namesakes in `Number`, these convert their argument first.

export function isNaN<T>(value: T): boolean {
  return Number.isNaN(Number(value));
}

export function isFinite<T>(value: T): boolean {
  return Number.isFinite(Number(value));
}
