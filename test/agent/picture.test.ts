// The README's picture is this run's screen. After a change to the look, update it with `vitest -u`.

import { join } from "node:path";
import { expect, test } from "vitest";
import { canSimulate } from "../support/index.ts";
import { call, reply, say, setUp, think } from "./support/harness.ts";
import { openTerminal, YES } from "./support/terminal.ts";

const COLOURS = ["#000", "#b21818", "#18791c", "#8a6d00", "#1f3fbf", "#a0189f", "#107c86", "#777"];
const [CELL, ROW, MARGIN, TITLE] = [8.4, 17, 10, 26];

function drawRow(line, row) {
  const runs = [];
  for (let column = 0; column < line.length; column++) {
    const cell = line.getCell(column);
    const look = `fill="${cell.isFgDefault() ? "#000" : COLOURS[cell.getFgColor()]}"${cell.isBold() ? ' font-weight="bold"' : ""}`;
    if (runs.at(-1)?.look !== look) runs.push({ look, column, text: "" });
    runs.at(-1).text += cell.getChars() || " ";
  }
  const y = TITLE + MARGIN + (row + 0.75) * ROW;
  return runs
    .filter(({ text }) => text.trim() !== "")
    .map(({ look, column, text }) => {
      const escaped = text.trimEnd().replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(" ", "&#160;");
      const place = `x="${(MARGIN + column * CELL).toFixed(1)}" y="${y}" textLength="${(text.trimEnd().length * CELL).toFixed(1)}"`;
      return `<text ${place} ${look}>${escaped}</text>\n`;
    });
}

function drawScreen(buffer, title) {
  const rows = Array.from({ length: buffer.baseY + buffer.cursorY + 1 }, (_, row) => drawRow(buffer.getLine(row), row));
  const size = `width="${80 * CELL + 2 * MARGIN}" height="${TITLE + rows.length * ROW + 2 * MARGIN}"`;
  return `<svg xmlns="http://www.w3.org/2000/svg" ${size} font-family="Monaco, Menlo, monospace" font-size="14">
<rect ${size} fill="#fff" stroke="#999"/><rect width="100%" height="${TITLE}" fill="#ddd" stroke="#999"/>
<text x="50%" y="17" font-size="12" text-anchor="middle">${title}</text>
${rows.flat().join("")}</svg>\n`;
}

test.skipIf(!canSimulate)("the picture in the README is a real run", async () => {
  const homeFiles = {
    "swap/wav.c": "long read_size(FILE *in) {\n  long size;\n  fread(&size, 4, 1, in);\n  return size;\n}\n",
    "swap/check.sh": "grep -q read_le32 wav.c && echo 'no raw reads left'\n",
  };
  const agent = await setUp("ppc", { homeFiles });
  const edits = [
    { old_text: "  long size;\n  fread(&size, 4, 1, in);\n  return size;", new_text: "  return read_le32(in);" },
  ];
  agent.server.script(
    reply(
      think("WAV is little-endian, and this machine is not."),
      call("grep", { pattern: "fread" }),
      call("read_file", { path: "wav.c" }),
    ),
    reply(call("edit_file", { path: "wav.c", edits }), call("bash", { command: "sh check.sh" })),
    say("Fixed: `read_size` took the length in **host byte order** (wav.c:2)."),
  );
  const terminal = await openTerminal(agent, { cwd: join(agent.home, "swap") });
  await terminal.press("WAV files load on the PC but not on my G3. Why?\r");
  await terminal.answer(/Esc no\?$/, YES);
  await terminal.see("Fixed");
  await terminal.idle();
  const title = "The PowerPC file on simulated Mac OS X 10.0; the model's replies are scripted";
  await expect(drawScreen(terminal.emulator.buffer.active, title)).toMatchFileSnapshot("../../docs/codeosx.svg");
});
