import semver from "semver";
import { below, note, noteNumber, pick, report, rounds, several } from "./support/input.js";

const release = () => `${below(6)}.${below(12)}.${below(20)}`;
const version = () => (below(6) > 0 ? release() : `${release()}-${pick(["alpha", "beta", "rc"])}.${below(5)}`);
const forms = [
  () => `^${version()}`,
  () => `~${release()}`,
  () => `>=${release()} <${3 + below(4)}`,
  () => `${below(6)}.x || ^${release()}`,
  () => `${release()} - ${release()}`,
];

for (let round = rounds(700); round > 0; round--) {
  const published = several(60, version);
  for (let wanted = 0; wanted < 20; wanted++) {
    const range = pick(forms)();
    note(semver.maxSatisfying(published, range) ?? "none");
    noteNumber(semver.satisfies(version(), range) ? 1 : 0);
  }
  note(semver.sort(published).join());
  note(semver.inc(version(), pick(["major", "minor", "prerelease"])));
}
report();
