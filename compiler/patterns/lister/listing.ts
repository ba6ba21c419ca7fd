export interface PatternText {
  source: string;
  flags: string;
}

/** A pattern's program, as runtime-c/regexp/regexp.h describes it. Offsets count `words`. */
export interface Listing {
  words: number[];
  flags: number;
  groupCount: number;
  code: number;
  /** The offset of the guard of the whole pattern. */
  first: number;
  leadingRun: number;
  isAnchored: boolean;
  hasLandmark: boolean;
}
