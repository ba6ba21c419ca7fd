/** Where the analysis gives up precision. Tests lower these, so that small programs take the general forms too. */
export interface Limits {
  /** A flow with more objects than this names their families, and they become dynamic. */
  listedObjects: number;
  /** An instruction that more shapes of object reach than this is left to a delegate. */
  shapes: number;
  /** Without this, there is no precise trial. */
  trial?: Trial;
}

/** The analysis starts again with the `next` limits once its steps pass an allowance for the code that it reaches. */
interface Trial {
  freeSteps: number;
  /** For each instruction. A program that is mostly typed is likelier to end, and gains more if it does. */
  steps: { typed: number; untyped: number };
  /** It also starts again once the untyped code outweighs the typed by so many instructions. */
  untypedLead: number;
  next: Limits;
}

const PRECISE = { listedObjects: 4096, shapes: 16 };

/** Often only the copies made the first trial too costly, so objects get a short one without before they turn dynamic. */
const SPARING: Limits = {
  ...PRECISE,
  trial: {
    freeSteps: 1_500_000,
    steps: { typed: 20, untyped: 20 },
    untypedLead: 80_000,
    next: { listedObjects: 32, shapes: 8 },
  },
};

export const LIMITS: Limits = {
  ...PRECISE,
  trial: {
    freeSteps: 3_000_000,
    steps: { typed: 300, untyped: 60 },
    untypedLead: 150_000,
    next: SPARING,
  },
};
