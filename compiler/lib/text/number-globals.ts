// Unlike their namesakes in `Number`, these convert their argument first.
import { asNumber } from "../intrinsics.ts";

export function isNaN<T>(value: T): boolean {
  return Number.isNaN(asNumber(value));
}

export function isFinite<T>(value: T): boolean {
  return Number.isFinite(asNumber(value));
}
