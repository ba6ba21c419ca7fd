// The names of Debian's and Ubuntu's packages. Those of compilers hold a version, and each release has different ones,
// so a name is given as a pattern such as `clang-*` and apt is asked what it offers.
import { execaSync } from "execa";

/** The published sizes and speeds were measured with this LLVM, and its clang-format laid out the C. */
export const PREFERRED_LLVM = 19;

function linesFrom(program: string, ...args: string[]): string[] {
  return execaSync(program, args, { reject: false, stdin: "ignore" }).stdout?.split("\n") ?? [];
}

function versionsAmong(names: string[], pattern: string): number[] {
  const expression = new RegExp(`^${pattern.replace("*", "(\\d+)")}$`);
  return names.flatMap((name) => expression.exec(name)?.slice(1).map(Number) ?? []);
}

/** False until the first `apt-get update`. */
export function hasPackageLists(): boolean {
  return linesFrom("apt-get", "indextargets", "--format", "$(FILENAME)").some((line) => line !== "");
}

/** Newest first. Without its lists, apt knows only what is installed. */
export function offeredVersions(pattern: string): number[] {
  return versionsAmong(linesFrom("apt-cache", "pkgnames", pattern.split("*")[0]), pattern).sort((a, b) => b - a);
}

/** Those of the names and patterns that no installed package matches. */
export function notInstalled(patterns: string[]): string[] {
  const installed = linesFrom("dpkg-query", "-W", "-f", `\${db:Status-Status} \${Package}\n`).flatMap(
    (line) => /^installed (.*)/.exec(line)?.[1] ?? [],
  );
  return patterns.filter((pattern) => !installed.includes(pattern) && versionsAmong(installed, pattern).length === 0);
}

/** The newest package that fits. If apt knows of none, the pattern stays, which apt-get also takes. */
export function newestPackage(pattern: string): string {
  const [version] = pattern.includes("*") ? offeredVersions(pattern) : [];
  return version === undefined ? pattern : pattern.replace("*", String(version));
}

/** A package of LLVM's in the offered version nearest to `wanted`, or else under its name without a version. */
export function llvmPackage(pattern: string, wanted = PREFERRED_LLVM): string {
  const [version] = offeredVersions(pattern).sort((a, b) => Math.abs(a - wanted) - Math.abs(b - wanted));
  return pattern.replace("-*", version === undefined ? "" : `-${version}`);
}

/** The words of a command line, as they must be typed. */
export function asTyped(words: string[]): string {
  return words.map((word) => (word.includes("*") ? `'${word}'` : word)).join(" ");
}

export function installAdvice(packages: string[]): string {
  return `sudo apt-get install ${asTyped(packages)} (on Debian or Ubuntu)`;
}
