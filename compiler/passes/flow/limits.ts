/** Where the analysis gives up precision. Tests lower these, so that small programs take the general forms too. */
export interface Limits {
  /** A flow with more objects than this names their families, and they become dynamic. */
  listedObjects: number;
  /** An instruction that more shapes of object reach than this is left to a delegate. */
  shapes: number;
}

export const LIMITS: Limits = { listedObjects: Number(process.env.LISTED ?? 4096), shapes: 16 };
