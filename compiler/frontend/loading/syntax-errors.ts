import { ts } from "ts-morph";

/** TypeScript's complaints about octal numbers and escapes, which sloppy code may have. */
const ONLY_IN_STRICT_CODE = [1121, 1487, 1488, 1489];

/** Takes those of a file that the type checker does not have from its parser. */
export function syntaxErrors(
  file: ts.SourceFile & { parseDiagnostics?: ts.Diagnostic[] },
  found: readonly ts.Diagnostic[] = file.parseDiagnostics ?? [],
): readonly ts.Diagnostic[] {
  return ts.isExternalModule(file) ? found : found.filter(({ code }) => !ONLY_IN_STRICT_CODE.includes(code));
}
