// A guard against accidents that nothing can undo. It is not a sandbox: a determined command can hide from it.

import { resolve } from "node:path";
import { isInside } from "../files/paths.ts";
import { scriptsOf, unwrap } from "./programs.ts";
import { MAX_PATH_LENGTH } from "./reading-form.ts";
import { parseCommand, textsOf } from "./shell-words.ts";

const RAW_DISK = /^\/dev\/(r?disk\d|[shv]d[a-z]|xvd[a-z]|nvme\d|mmcblk\d|mapper\/|k?mem$)/;
const SYSTEM_FOLDER =
  /^\/(applications|bin|boot|dev|developer|etc|home|lib|library|private|sbin|system|system folder|users|usr|var|volumes)$/i;
const FORK_BOMB = /(?:^|[\s;&({])([\w:.]{1,40}) ?\( ?\) ?[{(] ?\1 ?[|&] ?\1/;
const MAX_DEPTH = 4;

class Whereabouts {
  constructor(
    public directory: string,
    readonly home: string,
  ) {}

  resolve(word: string): string {
    const expanded = word.replace(/^(~|\$HOME|\$\{HOME\})(?=\/|$)/, () => this.home);
    return resolve(this.directory, expanded);
  }

  /** Whether a word names the root, the home folder or a system folder, or everything in one. */
  isVital(word: string): boolean {
    if (word === "" || word.startsWith("-")) return false;
    const path = this.resolve(word).replace(/(\/\*+)+$/, "") || "/";
    return SYSTEM_FOLDER.test(path) || isInside(this.home.toLowerCase(), path.toLowerCase());
  }
}

function judge([program, ...args]: string[], place: Whereabouts): string | undefined {
  const isRecursive = args.some((word) => /^(-[a-z]*r[a-z]*|--recursive)$/i.test(word));
  const touchesVital = args.some((word) => place.isVital(word));
  if (program === "rm" && isRecursive && touchesVital) return "it deletes the system or the home folder";
  if (program === "find" && args.length === 2 && args[1] === "-delete" && touchesVital) {
    return "it deletes the system or the home folder";
  }
  if (/^ch(mod|own|grp)$/.test(program) && isRecursive && args.some((word) => /^\/\*?$/.test(word))) {
    return "it changes the permissions of the whole system";
  }
  const erases = program === "diskutil" && /^(erase|zero|random|secureErase|partition|reformat)/i.test(args[0] ?? "");
  if (erases || /^(mkfs|newfs|mke2fs|wipefs)($|[._])/.test(program)) return "it erases a disk";
  let targets: string[] = [];
  if (program === "dd") targets = args.filter((word) => word.startsWith("of=")).map((word) => word.slice(3));
  else if (program === "cp") targets = args.slice(-1);
  else if (program === "tee" || program === "shred") targets = args;
  return targets.some((word) => RAW_DISK.test(place.resolve(word))) ? "it writes to a raw disk" : undefined;
}

function search(command: string, place: Whereabouts, depth: number): string | undefined {
  const unquoted = command.replace(/'[^']*'|"[^"]*"/g, "").replace(/\s+/g, " ");
  if (unquoted.includes("(") && FORK_BOMB.test(unquoted)) return "it is a fork bomb";
  for (const part of parseCommand(command).parts) {
    if (part.outputs.some((word) => RAW_DISK.test(place.resolve(word)))) return "it writes to a raw disk";
    const words = unwrap(textsOf(part.words));
    if (words.length === 0) continue;
    if (words[0] === "cd") place.directory = place.resolve(words[1] ?? "~").slice(0, MAX_PATH_LENGTH);
    const script = depth < MAX_DEPTH ? scriptsOf(words, part.hereText).at(0) : undefined;
    const reason = script === undefined ? judge(words, place) : search(script, place, depth + 1);
    if (reason !== undefined) return reason;
  }
  return undefined;
}

/** Why a command, run in `directory`, must never run. Undefined for an ordinary one. */
export function findCatastrophe(command: string, directory: string, home: string): string | undefined {
  return search(command, new Whereabouts(directory, home), 0);
}
