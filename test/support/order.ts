import { BaseSequencer, type TestSpecification } from "vitest/node";

/** Each of these keeps a core busy for much of a run. */
const LONGEST = /\/(language\/language\.test|packages\/packages\.soak)\.ts$/;

/** Starts the longest files first. They then fill the time in which the agent's tests wait, and do not finish alone. */
export class LongestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const rank = ({ moduleId }: TestSpecification): number => (LONGEST.test(moduleId) ? 0 : 1);
    return (await super.sort(files)).sort((a, b) => rank(a) - rank(b));
  }
}
