// A few of the packages, chosen for their different styles and short builds. `make soak` runs them all.
import { testPackage } from "./corpus.ts";

for (const name of ["ms"]) testPackage(name, ["host"]);
