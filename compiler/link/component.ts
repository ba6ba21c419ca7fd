/** What to optimise a file for. */
export type Goal = "speed" | "balance" | "size";

export interface Source {
  /** Relative to the component's root. */
  path: string;
  goal: Goal;
}

/** C files that are compiled alike. The build and the source kit both work from these. */
export interface Component {
  name: string;
  /** Where the compiler runs. Relative paths keep the checkout's location out of the output. */
  root: string;
  sources: Source[];
  /** Folders to search for headers. */
  includes: string[];
  flags: string[];
  /** Decides the target's extra flags, and whether `includes` is known to hold every header that matters. */
  origin: "generated" | "runtime" | "vendor" | "sdk" | "user";
}
