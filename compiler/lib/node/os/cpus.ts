import { ts_sysctl_number, ts_sysctl_text, ts_target_is_mac } from "../../system/native/machine.ts";
import { linuxFact } from "./linux.ts";

const CTL_HW = 6;
const HW_MODEL = 2;
const HW_NCPU = 3;
const HW_CPU_FREQ = 15;
const MILLISECONDS_PER_TICK = 10;

interface Cpu {
  model: string;
  speed: number;
  times: { user: number; nice: number; sys: number; idle: number; irq: number };
}

/** `ticks` are in the order of /proc/stat. */
function describeCpu(model: string, megahertz: number, ticks: string[]): Cpu {
  const time = (column: number): number => Number(ticks[column] ?? 0) * MILLISECONDS_PER_TICK;
  const times = { user: time(0), nice: time(1), sys: time(2), idle: time(3), irq: time(5) };
  return { model, speed: Math.floor(megahertz), times };
}

function linuxCpus(): Cpu[] {
  const details = linuxFact("cpuinfo").split("\n\n");
  const rows = linuxFact("stat").split("\n");
  return rows
    .filter((row) => row.startsWith("cpu") && !row.startsWith("cpu "))
    .map((row, index) => {
      const lines = (details[index] ?? "").split("\n");
      const detail = (label: string): string | undefined => {
        const line = lines.find((each) => each.startsWith(label));
        return line?.slice(line.indexOf(":") + 2);
      };
      return describeCpu(detail("model name") ?? "unknown", Number(detail("cpu MHz") ?? 0), row.split(" ").slice(1));
    });
}

export function cpus(): Cpu[] {
  if (!ts_target_is_mac()) return linuxCpus();
  const model = ts_sysctl_text(CTL_HW, HW_MODEL) ?? "unknown";
  const found: Cpu[] = [];
  for (let count = ts_sysctl_number(CTL_HW, HW_NCPU); count > 0; count--)
    found.push(describeCpu(model, ts_sysctl_number(CTL_HW, HW_CPU_FREQ) / 1e6, []));
  return found;
}
