/** The folders that a shell may be in, as it goes through a list of commands of which any may fail. */
export class Whereabouts {
  /** For the next command. */
  current: string[];
  /** For a command after `;` or `||`, which also runs if an earlier one failed or was skipped. */
  private possible: Set<string>;
  private readonly visited: Set<string>;
  private operator = ";";

  constructor(start: string[]) {
    this.current = start;
    this.possible = new Set(start);
    this.visited = new Set(start);
  }

  /** `isPlain` is false if it may succeed and yet leave the shell where it is. `cannotFail` says that it is there. */
  move(targets: string[], isPlain: boolean, cannotFail: boolean): void {
    const isSure = isPlain && this.operator !== "||" && this.operator !== "|";
    if (isSure && cannotFail && this.operator !== "&&") this.possible.clear();
    for (const target of targets) {
      this.possible.add(target);
      this.visited.add(target);
    }
    this.current = isSure ? [...new Set(targets)] : [...this.possible];
  }

  pass(operator: string): void {
    this.operator = operator;
    // What ran in the background did not move this shell.
    if (operator === "&") this.possible = new Set(this.visited);
    if (operator !== "&&" && operator !== "|") this.current = [...this.possible];
  }
}
