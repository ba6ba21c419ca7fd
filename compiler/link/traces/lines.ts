// Runs the programs in .debug_line, which give each instruction its source line.
import type { ElfExecutable } from "../macho-elf.ts";
import { Cursor, DWARF_VERSION, type RangeVisitor } from "./cursor.ts";

const [EXTENDED, COPY, ADVANCE_ADDRESS, ADVANCE_LINE, ADD_CONSTANT, ADVANCE_FIXED] = [0, 1, 2, 3, 8, 9];
const [END_SEQUENCE, SET_ADDRESS] = [1, 2];

function runProgram(cursor: Cursor, end: number, visit: RangeVisitor<number>): void {
  const codeStart = cursor.fixed(4) + cursor.position;
  const [unit, , , base, range, firstSpecial] = Array.from({ length: 6 }, () => cursor.fixed(1));
  const lineBase = (base << 24) >> 24;
  const operandCounts = Array.from({ length: firstSpecial - 1 }, () => cursor.fixed(1));
  let [address, line, rowAddress, rowLine, isLinked] = [0, 1, 0, 0, false];
  const addRow = (): void => {
    if (isLinked && address > rowAddress) visit(rowAddress, address, rowLine);
    rowAddress = address;
    rowLine = line;
  };
  for (cursor.position = codeStart; cursor.position < end; ) {
    const code = cursor.fixed(1);
    if (code >= firstSpecial) {
      address += unit * Math.floor((code - firstSpecial) / range);
      line += lineBase + ((code - firstSpecial) % range);
      addRow();
    } else if (code === EXTENDED) {
      const next = cursor.packed() + cursor.position;
      const operation = cursor.fixed(1);
      if (operation === SET_ADDRESS) {
        rowAddress = address = cursor.address();
        // The linker gives address 0 to the code that it dropped.
        isLinked = address !== 0;
      } else if (operation === END_SEQUENCE) {
        addRow();
        line = 1;
      }
      cursor.position = next;
    } else if (code === COPY) addRow();
    else if (code === ADVANCE_ADDRESS) address += unit * cursor.packed();
    else if (code === ADVANCE_LINE) line += cursor.packed(true);
    else if (code === ADD_CONSTANT) address += unit * Math.floor((255 - firstSpecial) / range);
    else if (code === ADVANCE_FIXED) address += cursor.fixed(2);
    else for (let count = operandCounts[code - 1]; count > 0; count--) cursor.packed();
  }
}

export function visitLines(executable: ElfExecutable, visit: RangeVisitor<number>): void {
  const cursor = new Cursor(executable, ".debug_line");
  for (const { end } of cursor.parts()) if (cursor.fixed(2) === DWARF_VERSION) runProgram(cursor, end, visit);
}
