/* The memory image that compiler/link/macho.ts wraps. 0x10000 is the lowest address that Linux will map too, and the
 * gap before .text holds the Mach-O header. */
ENTRY(_start)
SECTIONS {
  . = 0x10000 + 0x340;
  .text : { *(.text.unlikely .text.unlikely.*) *(.text .text.*) }
  .const : { *(.rodata .rodata.* .sdata2 .sdata2.* .data.rel.ro .data.rel.ro.* .got .got2) }
  . = ALIGN(4096);
  .data : { *(.data .data.* .sdata .sdata.*) }
  .bss : { *(.sbss .sbss.* .bss .bss.* COMMON) }
  /DISCARD/ : { *(.eh_frame .note.* .comment) }
}
