// Moving about a terminal, with the sequences of a VT100.

export interface Output {
  write(text: string): boolean;
}

export function cursorTo(output: Output, x: number, y?: number): boolean {
  return output.write(typeof y === "number" ? `\x1b[${y + 1};${x + 1}H` : `\x1b[${x + 1}G`);
}

function step(distance: number, back: string, forward: string): string {
  return distance === 0 ? "" : `\x1b[${Math.abs(distance)}${distance < 0 ? back : forward}`;
}

export function moveCursor(output: Output, dx: number, dy: number): boolean {
  return output.write(step(dx, "D", "C") + step(dy, "A", "B"));
}

export function clearLine(output: Output, direction: number): boolean {
  return output.write(direction < 0 ? "\x1b[1K" : direction > 0 ? "\x1b[0K" : "\x1b[2K");
}

export function clearScreenDown(output: Output): boolean {
  return output.write("\x1b[0J");
}
