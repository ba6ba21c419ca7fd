/* The memory image that compiler/link/macho.ts wraps. 0x10000 is the lowest address that Linux will map too, and the
 * gap before .text holds the Mach-O header.
 *
 * The file has no pages for data. The first values of .data follow .text, and start.c copies them into place. */
ENTRY(_start)
SECTIONS {
  . = 0x10000 + (DEFINED(__header_room) ? __header_room : 0x380);
  /* The patterns match all of .rodata but .rodata.cst* and .rodata.str*, which go in .data. */
  .const : {
    *(.rodata .rodata.[!cs]* .rodata.c[!s]* .rodata.cs[!t]* .rodata.s[!t]* .rodata.st[!r]*
      .sdata2 .sdata2.* .data.rel.ro .data.rel.ro.* .got .got2)
  }
  /* Code comes last so that shrinking it moves nothing else. What was compiled for size ends at _start. */
  .text : {
    *.size.o(.text .text.*)
    *(.text.unlikely .text.unlikely.*)
    *(.text._start)
    *(.text .text.*)
    __data_values = .;
  }
  /* The gap is for the table of stack traces, which is added after linking. It takes neither memory nor disk. */
  . = ALIGN(__data_values + SIZEOF(.data) + 2 * SIZEOF(.text), 4096);
  /* What code names most often lies together, where the two base registers reach it on PowerPC: from the C strings and
   * floating-point constants, which .const leaves out, to the string literals. */
  .data : { __data_start = .; *(.data .data.* .sdata .sdata.*) *(.rodata.*) __data_end = .; }
  .bss : {
    *(.bss.ts_[!lt]* .bss.ts_th* .bss.*_G[0-9]*)
    *(.bss.ts_literals)
    *(.sbss .sbss.* .bss .bss.* COMMON)
  }
  /DISCARD/ : { *(.eh_frame .note.* .comment) }
}
