# Shows the values of a program that was built with --debug as JavaScript would, in gdb and in lldb.
#
#   (gdb) source tsc2c.py
#   (lldb) command script import tsc2c.py
#
# It only reads memory, so it works on a core file too. The headers in runtime-c/core give the layouts that it assumes,
# and compiler/emit/debug-types.ts writes the description of the program's own types.
import json
import math
import struct

MAX_DEPTH = 3
MAX_ITEMS = 50
MAX_UNITS = 1000
MAX_LIMBS = 64

CONSTANTS = ["undefined", "null", "false", "true", "<empty>"]
ABSENT = CONSTANTS[4]
NAN_I64 = -(1 << 62)
HOLES = {"bool": 2, "i32": -(1 << 31), "i64": -(1 << 63)}
HOLE_F64 = 0x7FFC401E << 32
FORMATS = {"bool": "B", "i32": "i", "i64": "q", "f64": "Q", "value": "Q", "ref": "P"}
VIEW_FORMATS = {
    "int8": "b", "uint8": "B", "clamped": "B", "int16": "h", "uint16": "H", "int32": "i", "uint32": "I",
    "float16": "e", "float32": "f", "float64": "d", "bigint64": "q", "biguint64": "Q",
}
VIEW_IS_LITTLE = 0x10
# The names of the C types that hold a JavaScript value, with the representation of each.
C_TYPES = {"ts_ref": "ref", "ts_value": "value", "ts_bool": "bool", "ts_i64": "i64"}


def number_text(number):
    if math.isnan(number):
        return "NaN"
    if math.isinf(number):
        return "Infinity" if number > 0 else "-Infinity"
    return "%.0f" % number if number == int(number) and abs(number) < 1e21 else repr(number)


def double_of(bits):
    return struct.unpack("<d", struct.pack("<Q", bits))[0]


def listed(opening, items, total, closing):
    if total > MAX_ITEMS:
        items = items[:MAX_ITEMS] + ["... %d more" % (total - MAX_ITEMS)]
    return "%s %s %s" % (opening, ", ".join(items), closing) if items else opening + closing


class Program:
    """`read` gives the bytes at an address. `types_address` is that of ts_debug_types."""

    def __init__(self, read, word, is_little, types_address):
        self.read, self.word, self.order = read, word, "<" if is_little else ">"
        length = self.load("I", types_address)
        self.about = json.loads(read(types_address + 4, length).decode())

    def load(self, code, address, order=None):
        code = (order or self.order) + code.replace("P", "Q" if self.word == 8 else "I")
        return struct.unpack(code, self.read(address, struct.calcsize(code)))[0]

    def size_of(self, code):
        return self.word if code == "P" else struct.calcsize("<" + code)

    def offset(self, by_word):
        return by_word[self.word == 8]

    def show(self, rep, bits, depth=0):
        if rep == "bool":
            return "true" if bits else "false"
        if rep == "f64":
            return number_text(double_of(bits))
        if rep == "i32" or rep == "i64":
            return "NaN" if bits == NAN_I64 else str(bits)
        if rep == "value" and bits >> 32 == 0xFFFE0000:
            return str((bits & 0x7FFFFFFF) - (bits & 0x80000000))
        if rep == "value" and bits >> 48:
            return number_text(double_of(bits - (1 << 49)))
        return CONSTANTS[bits] if bits < len(CONSTANTS) else self.cell(bits, depth)

    def stored(self, rep, address, may_be_absent, depth):
        bits = self.load(FORMATS[rep], address)
        is_absent = may_be_absent and bits == (HOLE_F64 if rep == "f64" else HOLES.get(rep))
        return ABSENT if is_absent else self.show(rep, bits, depth)

    def cell(self, address, depth):
        number, about = self.load("H", address), self.about
        if number == about["TYPE_STRING"]:
            return self.string(address)
        if number == about["TYPE_BIGINT"]:
            return self.bigint(address)
        if number < about["FIRST_PROGRAM_TYPE"]:
            return "[Handle]"
        described = about["types"][number - about["FIRST_PROGRAM_TYPE"]]
        kind, name = described["kind"], described["name"]
        if kind == "function":
            return "[Function: %s]" % name if name else "[Function]"
        if kind == "box":
            values = [text for _, text in self.fields(address, described, depth)]
            return values[0] if values else "<optimised out>"
        if depth >= MAX_DEPTH:
            return "[%s]" % (name or "Object")
        return getattr(self, kind)(address, described, depth + 1)

    def string(self, address):
        length, is_wide = self.load("i", address + 4), self.load("B", address + 2) & 1
        count = min(length, MAX_UNITS)
        units = self.read(self.load("P", address + 16), count << is_wide) if count else b""
        encoding = ("utf-16-le" if self.order == "<" else "utf-16-be") if is_wide else "latin-1"
        text = json.dumps(units.decode(encoding, "replace"), ensure_ascii=False)
        return text + ("... %d more" % (length - count) if length > count else "")

    def bigint(self, address):
        length, first = self.load("i", address + 4), address + (16 if self.word == 8 else 12)
        if length > MAX_LIMBS:
            return "[BigInt]"
        limbs = [self.load("P", first + self.word * at) << 8 * self.word * at for at in range(length)]
        return "%s%dn" % ("-" if self.load("B", address + 2) else "", sum(limbs))

    def array(self, address, described, depth):
        length, data = self.load("i", address + 4), self.load("P", address + 16)
        rep, has_holes = described["elements"]
        size = self.size_of(FORMATS[rep])
        items = [self.stored(rep, data + size * at, has_holes, depth) for at in range(min(length, MAX_ITEMS))]
        return listed("[", items, length, "]")

    def view(self, address, described, depth):
        flags, length, data = self.load("B", address + 2), self.load("i", address + 4), self.load("P", address + 8)
        code = VIEW_FORMATS[self.about["VIEW_TYPES"][flags & 15]]
        order = "<" if flags & VIEW_IS_LITTLE else None
        numbers = [self.load(code, data + self.size_of(code) * at, order) for at in range(min(length, MAX_ITEMS))]
        items = ["%dn" % each if code in "qQ" else number_text(each) for each in numbers]
        return listed("%s(%d) [" % (described["name"], length), items, length, "]")

    def fields(self, address, described, depth):
        for name, rep, offset, is_optional in described["fields"]:
            text = self.stored(rep, address + self.offset(offset), is_optional, depth)
            if text != ABSENT:
                yield name, text

    def entries(self, table, depth):
        """How many there are, and the first few as lists of a key and perhaps a value."""
        width, first, found = 1 + (self.load("B", table + 2) & 1), self.load("P", table + 32), []
        for at in range(self.load("i", table + 16), self.load("i", table + 8)):
            key = first + 8 * width * at
            if len(found) == MAX_ITEMS:
                break
            if self.load("Q", key) != CONSTANTS.index(ABSENT):
                found.append([self.stored("value", key + 8 * part, False, depth) for part in range(width)])
        return self.load("i", table + 4), found

    def table_at(self, address, offset):
        table = self.load("P", address + self.offset(offset))
        return table if table >= len(CONSTANTS) and self.load("H", table) == self.about["TYPE_TABLE"] else None

    def object(self, address, described, depth):
        items = ["%s: %s" % field for field in self.fields(address, described, depth)]
        total, name = len(items), described["name"]
        tables = [(offset, " => ") for offset in described["hidden"]]
        for offset, link in tables + ([(described["overflow"], ": ")] if "overflow" in described else []):
            table = self.table_at(address, offset)
            count, found = self.entries(table, depth) if table else (0, [])
            items += [link.join(entry) for entry in found]
            total += count
        return listed("{" if name in ("", "Object") else name + " {", items, total, "}")


programs = {}


def describe(key, make_program, rep, bits):
    """A variable that has not been assigned yet may point anywhere."""
    try:
        if key not in programs:
            programs[key] = make_program()
        signed = rep == "i64" and bits >> 63
        return programs[key].show(rep, bits - (1 << 64) if signed else bits)
    except Exception:
        return "<unreadable 0x%x>" % bits


def set_up_gdb(gdb):
    def make_program():
        return Program(
            lambda address, count: bytes(gdb.selected_inferior().read_memory(address, count)),
            gdb.lookup_type("void").pointer().sizeof,
            "little" in gdb.execute("show endian", to_string=True),
            int(gdb.parse_and_eval("(unsigned long)&ts_debug_types")),
        )

    class Printer:
        def __init__(self, rep, value):
            self.rep, self.value = rep, value

        def to_string(self):
            text = describe(gdb.selected_inferior().pid, make_program, self.rep, int(self.value) % (1 << 64))
            # gdb shows nothing at all of a text that the terminal's encoding cannot hold.
            encoding = gdb.host_charset() if hasattr(gdb, "host_charset") else "ascii"
            return text.encode(encoding, "backslashreplace").decode(encoding)

    def printer_for(value):
        rep = C_TYPES.get(value.type.unqualified().name)
        return rep and Printer(rep, value)

    gdb.pretty_printers.append(printer_for)
    # Only clang can leave the library and the runtime's inline functions without lines.
    for pattern in ("*/compiler/lib/*/*.ts", "*/compiler/lib/*/*/*.ts", "*/runtime-c/*/*.h"):
        gdb.execute("skip -gfile " + pattern, to_string=True)


def summary(value, _):
    import lldb

    target, process = value.GetTarget(), value.GetProcess()

    def make_program():
        return Program(
            lambda address, count: process.ReadMemory(address, count, lldb.SBError()),
            target.GetAddressByteSize(),
            target.GetByteOrder() == lldb.eByteOrderLittle,
            target.FindSymbols("ts_debug_types")[0].symbol.GetStartAddress().GetLoadAddress(target),
        )

    rep = C_TYPES[value.GetTypeName().split()[-1]]
    return describe(process.GetUniqueID(), make_program, rep, value.GetValueAsUnsigned())


def __lldb_init_module(debugger, _):
    debugger.HandleCommand("type summary add --cascade no -F %s.summary %s" % (__name__, " ".join(C_TYPES)))


try:
    import gdb
except ImportError:
    pass
else:
    set_up_gdb(gdb)
