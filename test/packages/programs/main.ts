import "./hash.ts";
import "./parser.ts";
import "./trees.ts";
