// RegExp and JSON: parse subtitle files, clean their markup, retime them and store them as JSON.

type Cue = {
  index: number;
  start: number;
  end: number;
  speaker: string | null;
  italic: boolean;
  lines: string[];
};

type Track = { language: string; rate: number; cues: Cue[] };

const TIMING = /^(\d\d):(\d\d):(\d\d)[,.](\d{3}) --> (\d\d):(\d\d):(\d\d)[,.](\d{3})$/;
const SPEAKER = /^([A-Z][A-Z ]+):\s+/;
const PHRASES = ["Where were you", "I don't know ...", "[door slams]", "Look  out !", "Señor, wait", "it's 5 o'clock"];
const SPEAKERS = ["MARA", "OLD MAN", "CAPTAIN"];
const ROUNDS = 45;

class Random {
  private seed = 555;

  int(limit: number): number {
    this.seed = (this.seed * 16807) % 2147483647;
    return this.seed % limit;
  }

  of(items: string[]): string {
    return items[this.int(items.length)];
  }
}

function stamp(ms: number): string {
  const parts = [ms / 3600000, (ms / 60000) % 60, (ms / 1000) % 60];
  const clock = parts.map((part) => Math.floor(part).toString().padStart(2, "0")).join(":");
  return `${clock},${String(ms % 1000).padStart(3, "0")}`;
}

function makeFile(random: Random): string {
  let text = "";
  let now = 0;
  for (let index = 1; index <= 400; index++) {
    const start = now + random.int(9000);
    now = start + 500 + random.int(4000);
    let body = `${random.of(PHRASES)} ${random.of(PHRASES)}`;
    if (random.int(4) === 0) body = `<i>${body}</i>`;
    if (random.int(3) === 0) body = `${random.of(SPEAKERS)}: ${body}`;
    if (random.int(2) === 0) body += `\r\n<font color="#ff0">${random.of(PHRASES)}</font>`;
    text += `${index}\r\n${stamp(start)} ${random.int(60) === 0 ? "->" : "-->"} ${stamp(now)}\r\n${body}\r\n\r\n`;
  }
  return text;
}

function milliseconds(fields: string[]): number {
  const [hours, minutes, seconds, rest] = fields.map((field) => parseInt(field, 10));
  return ((hours * 60 + minutes) * 60 + seconds) * 1000 + rest;
}

function clean(line: string): string {
  return line
    .replace(SPEAKER, "")
    .replace(/<\/?[a-z]+[^>]*>|\[.*?\]/g, "")
    .replace(/\s*\.{3}/g, "…")
    .replace(/\s+([!?])/g, "$1")
    .replace(/ +/g, " ")
    .trim();
}

function parse(file: string): Cue[] {
  const cues: Cue[] = [];
  for (const block of file.trim().split(/(?:\r?\n){2,}/)) {
    const [index, timing, ...body] = block.split(/\r?\n/);
    const times = TIMING.exec(timing);
    if (times === null) continue;
    const speaker = SPEAKER.exec(body[0]);
    cues.push({
      index: Number(index),
      start: milliseconds(times.slice(1, 5)),
      end: milliseconds(times.slice(5)),
      speaker: speaker ? speaker[1] : null,
      italic: /<i>.*<\/i>/.test(body[0]),
      lines: body.map(clean).filter((line) => line.length > 0),
    });
  }
  return cues;
}

function main(): void {
  const random = new Random();
  let stored = 0;
  let checksum = 0;
  for (let episode = 0; episode < ROUNDS; episode++) {
    const track: Track = { language: "en", rate: 25 / 23.976, cues: parse(makeFile(random)) };
    const json = JSON.stringify(track);
    stored += json.length;
    const { rate, cues } = JSON.parse(json) as Track;
    for (const cue of cues) {
      const shown = Math.round((cue.end - cue.start) * rate);
      const size = cue.lines.join("\n").length + (cue.speaker ?? "").length + (cue.italic ? 1 : 0);
      checksum = (checksum * 37 + shown + size * cue.index) % 1000000009;
    }
  }
  console.log(`stored ${stored}`);
  console.log(`checksum ${checksum}`);
}

main();
