import { cosmiconfig } from "cosmiconfig";

console.log((await cosmiconfig("tool").search()).config);
