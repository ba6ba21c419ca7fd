import { decodeUtf8 } from "../../system/bytes.ts";
import { SystemError } from "../../system/errors.ts";
import { ts_process_effective_user, ts_process_gid, ts_process_setting } from "../../system/native/process.ts";
import { readBytes } from "../fs/descriptors.ts";
import { existsSync } from "../fs.ts";

const ACCOUNTS = "/etc/passwd";

interface UserInfo {
  uid: number;
  gid: number;
  username: string;
  homedir: string;
  shell: string | null;
}

/** A Mac keeps its people in NetInfo or Directory Services, which a static program cannot ask. Login sets variables. */
function fromLogin(uid: number): UserInfo {
  const username = ts_process_setting("LOGNAME") ?? ts_process_setting("USER");
  const homedir = ts_process_setting("HOME");
  if (username === undefined || homedir === undefined)
    throw new SystemError("ENOENT", `the user ${uid} is not in ${ACCOUNTS}, and LOGNAME or HOME is not set`);
  return { uid, gid: ts_process_gid(), username, homedir, shell: ts_process_setting("SHELL") ?? null };
}

export function userInfo(): UserInfo {
  const uid = ts_process_effective_user();
  for (const line of existsSync(ACCOUNTS) ? decodeUtf8(readBytes(ACCOUNTS)).split("\n") : []) {
    const [username, , id, group, , homedir, shell] = line.split(":");
    if (id === `${uid}` && shell !== undefined) return { uid, gid: Number(group), username, homedir, shell };
  }
  return fromLogin(uid);
}
