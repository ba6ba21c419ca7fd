import semver from "semver";

console.log(
  semver.valid("v1.2.3"),
  semver.satisfies("1.2.3", "^1.0.0 || >=2.5"),
  semver.inc("1.2.3", "prerelease", "beta"),
  semver.coerce("v2").version,
);
console.log(
  semver.maxSatisfying(["1.2.3", "1.4.0", "2.0.0"], "~1.2 || 1.4.x"),
  semver.sort(["1.10.0", "1.2.0", "1.2.0-rc.1"]),
  semver.diff("1.0.0", "1.1.0"),
);
