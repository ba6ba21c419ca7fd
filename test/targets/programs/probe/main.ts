/**
 * @header ./uneven.h
 * @source ./uneven.c
 */
// Its output on real kernels is in ../../recordings, so a change to what it does needs new recordings.
// Edge cases of the kernel's behaviour. Run it in an empty folder with the argument files, procs or net.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import { startChild } from "tsc2c:child";
import { sleep } from "tsc2c:io";
import { collectGarbage, heapBytes } from "tsc2c:limits";
import { exchangeData, macOsVersion, readFinderInfo, writeFinderInfo } from "tsc2c:mac";
import { onSignal } from "tsc2c:signals";
import { connect, endWriting, listen, lookup } from "tsc2c:sockets";
import { Database } from "tsc2c:sqlite";

declare function leave_kernel_uneven(): void;
leave_kernel_uneven();
async function t(name: string, work: () => unknown): Promise<void> {
  try {
    console.log(name, JSON.stringify(await work()));
  } catch (e: any) {
    console.log(name, "THROWS", e.code ?? e.message);
  }
}
const code = (work: () => unknown): string => {
  try {
    work();
    return "ok";
  } catch (e: any) {
    return e.code;
  }
};
const esc = (s: string) => [...s].map((c) => (c > "~" || c < " " ? `<${c.codePointAt(0)?.toString(16)}>` : c)).join("");
const W = (p: string, s = "x") => fs.writeFileSync(p, s);
const R = (p: string) => fs.readFileSync(p, "utf8");
const self = process.execPath;
const mode = process.argv[2];
if (mode === "count") {
  const db = new Database("c.db", { busyTimeoutMs: 60000 });
  for (let i = 0; i < 60; i++) db.transaction(() => db.run("UPDATE c SET n = n + 1"));
} else if (mode === "crash") {
  const db = new Database("c.db");
  db.exec("PRAGMA cache_size=5; BEGIN; UPDATE c SET n = -1; CREATE TABLE big(x)");
  for (let i = 0; i < 300; i++) db.run("INSERT INTO big VALUES (?)", ["y".repeat(3000)]);
  process.kill(process.pid, "SIGKILL");
} else if (mode === "nap") await sleep(60000);
else if (mode === "args") console.log(process.argv.slice(3).join("").length);
else if (mode === "hear") {
  onSignal(process.argv[3] as any, () => {
    console.log("heard");
    process.exit(0);
  });
  console.log("ready");
  await sleep(3000);
  console.log("deaf");
} else if (mode === "files") {
  await t("os", () => [os.type(), os.release(), macOsVersion(), os.arch(), os.tmpdir()]);
  let n = 0;
  for (const name of [
    "caf\u00e9",
    "e\u0301",
    "\ud83d\ude00",
    "\u65e5\u672c",
    "\ud55c",
    "\u0439",
    "\u212b",
    "\u2126",
    "\u00df",
    "\u01d6",
    "\u1e69",
    "\u304c",
    "\u03ac",
    "\ufb01",
    "\u200d",
    "a:b",
    "a\nb",
    "a\u0001",
    "caf\udc8e",
    "\udcff",
    "\udcc3",
    "Icon\r",
    "\ufeffx",
    "\u2400",
  ])
    await t(`name ${esc(name)}`, () => {
      const d = `n${n++}`;
      fs.mkdirSync(d);
      W(`${d}/${name}`);
      const l = fs.readdirSync(d);
      return [l.map(esc), fs.existsSync(`${d}/${name}`), l.map((e) => fs.existsSync(`${d}/${e}`))];
    });
  for (const k of [31, 32, 255, 256])
    await t(`long ${k}`, () => {
      W("l".repeat(k));
      return fs.readdirSync(".").includes("l".repeat(k));
    });
  await t("long accented", () => {
    fs.mkdirSync("la");
    W(`la/${"\u00e9".repeat(100)}`);
    return fs.readdirSync("la").map((e) => [e.length, fs.existsSync(`la/${e}`)]);
  });
  await t("long path", () => code(() => fs.statSync("a/".repeat(600))));
  await t("case", () => {
    W("Case");
    W("CASE", "2");
    fs.renameSync("Case", "cASE");
    return [fs.readdirSync(".").filter((e) => /^case$/i.test(e)), R("case"), fs.realpathSync("CASE").split("/").pop()];
  });
  await t("case dir", () => {
    fs.mkdirSync("Dir");
    fs.renameSync("Dir", "DIR");
    return fs.readdirSync(".").filter((e) => /^dir$/i.test(e));
  });
  await t("case accents", () => {
    W("\u00c9t\u00e9");
    return fs.existsSync("\u00e9T\u00c9");
  });
  await t("rename over", () => {
    W("r1", "1");
    W("r2", "2");
    fs.renameSync("r1", "r2");
    return [R("r2"), fs.existsSync("r1")];
  });
  await t("rename over open", () => {
    W("r1", "1");
    const fd = fs.openSync("r2", "r");
    W("r3", "3");
    fs.renameSync("r3", "r2");
    const b = Buffer.alloc(1);
    fs.readSync(fd, b);
    fs.closeSync(fd);
    return [R("r2"), b.toString()];
  });
  await t("rename self", () => {
    fs.renameSync("r2", "r2");
    return R("r2");
  });
  await t("rename errors", () => {
    fs.mkdirSync("d1/d2", { recursive: true });
    fs.mkdirSync("d3");
    fs.mkdirSync("d4");
    return [
      code(() => fs.renameSync("r2", "d1")),
      code(() => fs.renameSync("d1", "r2")),
      code(() => fs.renameSync("d1", "d1/d2/x")),
      code(() => fs.renameSync("d3", "d1")),
      code(() => fs.renameSync("d3", "d4")),
    ];
  });
  await t("unlink open", () => {
    const fd = fs.openSync("u", "w+");
    fs.writeSync(fd, "abc");
    fs.unlinkSync("u");
    fs.writeSync(fd, "d");
    const s = fs.fstatSync(fd);
    fs.closeSync(fd);
    return [s.size, s.nlink, fs.existsSync("u")];
  });
  await t("unlink dir", () => [
    code(() => fs.unlinkSync("d1")),
    code(() => fs.rmdirSync("r2")),
    code(() => fs.rmdirSync(".")),
    code(() => fs.mkdirSync("/")),
    code(() => fs.mkdirSync(".")),
  ]);
  await t("slashes", () => [
    code(() => fs.statSync("r2/")),
    code(() => fs.statSync("d1/")),
    code(() => fs.mkdirSync("d5/")),
    code(() => fs.rmdirSync("d5/")),
    code(() => W("new/")),
    code(() => fs.statSync("")),
    code(() => fs.statSync("r2/x")),
    code(() => fs.statSync("r2/.")),
    code(() => fs.mkdirSync("m1/m2/", { recursive: true })),
    code(() => W("r2/x")),
  ]);
  await t("read dir", () => [
    code(() => R("d1")),
    code(() => W("d1")),
    code(() => fs.readSync(fs.openSync("d1", "r"), Buffer.alloc(600))),
  ]);
  await t("hard link", () => {
    W("h1", "1");
    const i = fs.statSync("h1").ino;
    fs.linkSync("h1", "h2");
    W("h2", "22");
    return [
      R("h1"),
      fs.statSync("h1").nlink,
      fs.statSync("h1").ino === fs.statSync("h2").ino,
      fs.statSync("h1").ino === i,
    ];
  });
  await t("exchange", () => {
    W("e1", "1");
    W("e2", "22");
    fs.chmodSync("e1", 0o751);
    fs.utimesSync("e1", 1e9, 1e9);
    const i = fs.statSync("e1").ino;
    const ok = exchangeData("e1", "e2");
    const s = fs.statSync("e1");
    return [
      ok,
      R("e1"),
      R("e2"),
      s.mode.toString(8),
      s.ino === i,
      s.size,
      s.mtimeMs === 1e12,
      fs.statSync("e2").mtimeMs === 1e12,
    ];
  });
  await t("exchange hard link", () => {
    W("e3", "333");
    return [exchangeData("h1", "e3"), R("h1"), R("h2"), R("e3"), fs.statSync("h1").nlink, fs.statSync("e3").nlink];
  });
  await t("exchange hard link 2", () => {
    W("h3", "1");
    fs.linkSync("h3", "h4");
    W("e4", "4444");
    const ok = exchangeData("e4", "h3");
    const r = [R("h3"), R("h4"), R("e4")];
    fs.unlinkSync("e4");
    return [ok, r, R("h3"), R("h4"), fs.statSync("h3").nlink];
  });
  await t("exchange big", () => {
    W("b1", "a".repeat(300000));
    W("b2", "b".repeat(70001));
    R("b1");
    exchangeData("b2", "b1");
    return [R("b1") === "b".repeat(70001), R("b2") === "a".repeat(300000)];
  });
  for (const f of ["/..namedfork/rsrc", "/rsrc"])
    await t(`fork ${f}`, () => {
      const p = `f${n++}`;
      W(p);
      const before = fs.statSync(p + f).size;
      W(p + f, "RSRC");
      return [before, R(p + f), R(p)];
    });
  await t("exchange forks", () => {
    W("g1", "1");
    W("g2", "2");
    W("g1/..namedfork/rsrc", "RS");
    exchangeData("g2", "g1");
    return [R("g1"), R("g1/..namedfork/rsrc"), R("g2/..namedfork/rsrc")];
  });
  await t("finder", () => {
    const i = readFinderInfo("e1")!;
    i.set(Buffer.from("TEXTttxt"));
    writeFinderInfo("e1", i);
    return [Buffer.from(readFinderInfo("e1")!).toString("hex"), readFinderInfo("d1")?.length];
  });
  await t("types", () => {
    fs.mkdirSync("ty/d", { recursive: true });
    W("ty/f");
    fs.symlinkSync("d", "ty/l");
    fs.linkSync("ty/f", "ty/h");
    return fs
      .readdirSync("ty", { withFileTypes: true })
      .map((e) => [e.name, e.isFile(), e.isDirectory(), e.isSymbolicLink()].join());
  });
  await t("symlink", () => {
    fs.symlinkSync("nowhere", "dangling");
    const l = fs.lstatSync("dangling");
    return [
      l.size,
      l.mode.toString(8),
      code(() => fs.writeFileSync("dangling", "", { flag: "wx" })),
      fs.existsSync("nowhere"),
      code(() => fs.readlinkSync("r2")),
    ];
  });
  await t("stat", () => {
    const s = fs.statSync("r2"),
      d = fs.statSync("ty");
    return [
      s.mode.toString(8),
      s.blksize,
      s.blocks,
      s.mtimeMs % 1000,
      Math.abs(s.mtimeMs - Date.now()) < 60000,
      d.nlink,
      d.size,
    ];
  });
  await t("mtime moves", () => {
    W("mt");
    fs.utimesSync("mt", 1e9, 1e9);
    fs.appendFileSync("mt", "y");
    return Math.abs(fs.statSync("mt").mtimeMs - Date.now()) < 5000;
  });
  await t("mtime stays", async () => {
    W("ms");
    const a = fs.statSync("ms").mtimeMs;
    await sleep(2100);
    R("ms");
    return fs.statSync("ms").mtimeMs === a;
  });
  await t("times", () =>
    [0, 1, 2.1e9].map((v) => {
      fs.utimesSync("mt", v, v);
      return fs.statSync("mt").mtimeMs / 1000;
    }),
  );
  await t("hole", () => {
    const fd = fs.openSync("hole", "w+");
    fs.writeSync(fd, "z", 100000);
    fs.ftruncateSync(fd, 300000);
    fs.closeSync(fd);
    const b = fs.readFileSync("hole");
    return [b.length, b.filter((x) => x !== 0).length];
  });
  await t("shrink and grow", () => {
    W("sg", "q".repeat(9000));
    fs.truncateSync("sg", 10);
    fs.truncateSync("sg", 9000);
    return fs.readFileSync("sg").filter((x) => x !== 0).length;
  });
  await t("many", () => {
    fs.mkdirSync("many");
    for (let i = 0; i < 1500; i++) W(`many/file-${"n".repeat(i % 60)}${i}`, "");
    const k = new Set(fs.readdirSync("many")).size;
    fs.rmSync("many", { recursive: true });
    return [k, fs.existsSync("many")];
  });
  await t("cwd", () => {
    const start = process.cwd();
    fs.mkdirSync("caf\u00e9/Sub", { recursive: true });
    process.chdir("CAF\u00c9/sub");
    const c = esc(process.cwd().slice(start.length));
    process.chdir(start);
    return c;
  });
  await t("devices", () => [
    R("/dev/null"),
    code(() => W("/dev/null")),
    code(() => fs.openSync("/dev/urandom", "r")),
    code(() => fs.openSync("/dev/random", "r")),
  ]);
  await t("fsync dir", () => code(() => fs.fsyncSync(fs.openSync(".", "r"))));
  await t("descriptors", () => {
    const l: number[] = [];
    const c = code(() => {
      while (l.length < 2000) l.push(fs.openSync("r2", "r"));
    });
    for (const fd of l) fs.closeSync(fd);
    return [c, Math.max(...l)];
  });
} else if (mode === "procs") {
  await t("self", () => spawnSync(self, ["args", "abc"], { encoding: "utf8" }).stdout);
  for (const k of [30000, 60000, 65000, 70000, 300000])
    await t(`args ${k}`, () => {
      const r = spawnSync(self, ["args", "a".repeat(k)], { encoding: "utf8" });
      return [r.stdout, (r.error as any)?.code, r.signal];
    });
  await t("scripts", () => {
    fs.writeFileSync("s1", "#!/bin/sh\n", { mode: 0o755 });
    fs.writeFileSync("s2", "exit 3\n", { mode: 0o755 });
    fs.writeFileSync("s3", "#!/nowhere\n", { mode: 0o755 });
    W("s4");
    fs.writeFileSync("s5", "", { mode: 0o755 });
    return ["./s2", "./s3", "./s4", "./s5", "/tmp"].map((p) => {
      const r = spawnSync(p);
      return (r.error as any)?.code ?? r.status;
    });
  });
  await t("100 children", async () => {
    let ok = 0;
    for (let i = 0; i < 100; i++) if (spawnSync("true").status === 0) ok++;
    return ok;
  });
  await t("20 at once", async () =>
    (await Promise.all(Array.from({ length: 20 }, (_, i) => once(spawn("sh", ["-c", `exit ${i}`]), "close"))))
      .map((r) => r[0])
      .join(""),
  );
  await t("kill group of dead", async () => {
    const c = startChild("true", [], { isolation: "session" });
    await c.exited;
    return [c.kill(0), c.kill("SIGKILL")];
  });
  await t("kill zombie", () => {
    const c = startChild("true", [], { isolation: "session" });
    spawnSync("sleep", ["1"]);
    return [c.kill(0), code(() => process.kill(c.pid, 0))];
  });
  await t("kill at once", async () => {
    const r: unknown[] = [];
    for (let i = 0; i < 20; i++) {
      const c = startChild("sleep", ["5"], { isolation: "session" });
      c.kill("SIGTERM");
      r.push((await c.exited).signal);
    }
    return [...new Set(r)];
  });
  for (const s of ["SIGINT", "SIGTERM", "SIGHUP", "SIGWINCH", "SIGTSTP", "SIGUSR1", "SIGQUIT"])
    await t(`hear ${s}`, async () => {
      const c = spawn(self, ["hear", s]);
      let o = "";
      c.stdout.on("data", (d: Buffer) => {
        o += d.toString();
        if (o === "ready\n") c.kill(s as any);
      });
      return [await once(c, "close"), o];
    });
  await t("stop and continue", async () => {
    const c = spawn("sleep", ["1"]);
    await sleep(100);
    c.kill("SIGSTOP");
    await sleep(1500);
    const early = c.exitCode;
    c.kill("SIGCONT");
    return [early, await once(c, "exit")];
  });
  await t("kill stopped", async () => {
    const c = spawn("sleep", ["50"]);
    await sleep(100);
    c.kill("SIGSTOP");
    await sleep(200);
    c.kill("SIGKILL");
    return await Promise.race([once(c, "exit"), sleep(3000)]);
  });
  await t("broken pipe", async () => {
    const c = startChild("true", [], { stdio: ["pipe", "ignore", "ignore"] });
    await c.exited;
    await c.stdin?.write(new Uint8Array(100000));
    return "written";
  });
  await t("big pipe", () => {
    const s = "0123456789".repeat(300000);
    return spawnSync("cat", { input: s, encoding: "utf8", maxBuffer: 1e7 }).stdout === s;
  });
  await t("timer", async () => {
    const a = performance.now();
    await sleep(300);
    const d = performance.now() - a;
    return d >= 300 && d < 600;
  });
  await t("clock never goes back", () => {
    let p = Date.now(),
      back = 0;
    for (let i = 0; i < 30000; i++) {
      const q = Date.now();
      if (q < p) back++;
      p = q;
    }
    return back;
  });
  await t("cpu", () => {
    // Linux may count by sampling at each tick, and so miss the few milliseconds spent so far. Where the first reading
    // is above zero, as in the recordings, nothing waits.
    const deadline = performance.now() + 5000;
    while (performance.now() < deadline) if (process.cpuUsage().user > 0) return true;
    return false;
  });
  await t("sqlite, 4 writers", async () => {
    const db = new Database("c.db");
    db.exec("CREATE TABLE c(n); INSERT INTO c VALUES (0)");
    const r = await Promise.all([0, 1, 2, 3].map(() => once(spawn(self, ["count"], { stdio: "inherit" }), "close")));
    return [r.map((x) => x[0]), db.get("SELECT n FROM c", [], (x) => x.number(0))];
  });
  await t("sqlite, killed", () => {
    const s = spawnSync(self, ["crash"]).signal;
    const j = fs.existsSync("c.db-journal");
    const db = new Database("c.db");
    return [
      s,
      j,
      db.get("SELECT n FROM c", [], (x) => x.number(0)),
      db.get("PRAGMA integrity_check", [], (x) => x.text(0)),
    ];
  });
  await t("recursion", () => {
    const f = (k: number): number => f(k + 1) + 1;
    try {
      return f(0);
    } catch (e: any) {
      return e.name;
    }
  });
  await t("heap", () => {
    let sum = 0;
    for (let r = 0; r < 8; r++) {
      const l: string[] = [];
      for (let i = 0; i < 100000; i++) l.push(`item ${i * 1.5}`);
      sum += l.join("").length + new Uint8Array(8e6).fill(1).length;
    }
    collectGarbage();
    return sum;
  });
  await t("fork with a big heap", () => {
    const b = new Uint8Array(4e7).fill(7);
    return [spawnSync("true").status, b[39999999]];
  });
  await t("float across switches", async () => {
    const c = spawn("yes", [], { stdio: "ignore" });
    let x = 0;
    for (let i = 1; i < 1e6; i++) x += Math.sin(i) / i;
    c.kill();
    return x;
  });
} else if (mode === "net") {
  await t("lookup", () => [lookup("localhost"), lookup("127.0.0.1")]);
  await t("refused", async () => {
    const l = listen(0);
    const p = l.port;
    l.close();
    await connect("127.0.0.1", p);
  });
  await t("in use", () => {
    const l = listen(0);
    const c = code(() => listen(l.port));
    l.close();
    return c;
  });
  await t("peer closes", async () => {
    const l = listen(0);
    const c = await connect("127.0.0.1", l.port);
    (await l.accept())?.close();
    l.close();
    const r = await c.read();
    for (let i = 0; i < 5; i++) {
      await c.write(new Uint8Array(10));
      await sleep(100);
    }
    return r;
  });
  await t("closes unread", async () => {
    const l = listen(0);
    const c = await connect("127.0.0.1", l.port);
    const s = await l.accept();
    l.close();
    await c.write(new Uint8Array(10));
    await sleep(100);
    s?.close();
    await sleep(100);
    return [await c.read()];
  });
  await t("end after close", async () => {
    const l = listen(0);
    const c = await connect("127.0.0.1", l.port);
    (await l.accept())?.close();
    l.close();
    await c.write(new Uint8Array(1));
    await sleep(200);
    endWriting(c);
    return "ok";
  });
  await t("200 connections", async () => {
    const l = listen(0);
    let k = 0;
    for (let i = 0; i < 200; i++) {
      const c = await connect("127.0.0.1", l.port);
      const s = await l.accept();
      await c.write(new Uint8Array(5));
      k += (await s?.read())?.length ?? 0;
      c.close();
      s?.close();
    }
    l.close();
    return k;
  });
  await t("fetch refused", async () => {
    try {
      await fetch("http://localhost:1/");
    } catch (e: any) {
      return e.cause.code;
    }
  });
}
