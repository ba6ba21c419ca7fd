  .text

/* Apple passes every variadic argument on the stack. */
.macro variadic name, number
  .globl lib_\name
lib_\name:
  ldr x3, [sp]
  mov x2, x1
  mov x1, x0
  mov x0, \number
  b library_call
.endm

  variadic open, 5
  variadic ioctl, 54
  variadic fcntl, 92

/* glibc's own would overrun Apple's smaller jmp_buf. */
.macro each_pair instruction
  \instruction x19, x20, [x0]
  \instruction x21, x22, [x0, 16]
  \instruction x23, x24, [x0, 32]
  \instruction x25, x26, [x0, 48]
  \instruction x27, x28, [x0, 64]
  \instruction x29, x30, [x0, 80]
  \instruction d8, d9, [x0, 112]
  \instruction d10, d11, [x0, 128]
  \instruction d12, d13, [x0, 144]
  \instruction d14, d15, [x0, 160]
  \instruction x2, x3, [x0, 176]
.endm

  .globl lib__setjmp, lib__longjmp
lib__setjmp:
  mov x2, sp
  each_pair stp
  mov w0, 0
  ret

lib__longjmp:
  each_pair ldp
  mov sp, x2
  cmp w1, 0
  csinc w0, w1, wzr, ne
  ret

  .section .note.GNU-stack, "", %progbits
