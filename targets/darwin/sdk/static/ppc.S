#ifdef __ppc__

#define FUNCTION(name) .section .text.name, "ax"; .globl name; .p2align 2; name:

/* The kernel leaves argc at r1, which is only word-aligned and has no frame. */
FUNCTION(_start)
  mr 3, 1
  clrrwi 1, 1, 4
  li 0, 0
  stwu 0, -32(1)
  b __start

FUNCTION(__switch_stack)
  mtctr 3
  li 0, 0
  stwu 0, -32(4)
  mr 1, 4
  bctr

/* A failed call resumes at the instruction after sc, and a successful one skips it. */
FUNCTION(__kernel)
  mr 0, 3
  mr 3, 4
  mr 4, 5
  mr 5, 6
  mr 6, 7
  mr 7, 8
  mr 8, 9
  mr 9, 10
  sc
  b 1f
  lis 5, __second_result@ha
  stw 4, __second_result@l(5)
  blr
1:
  lis 5, errno@ha
  stw 3, errno@l(5)
  li 3, -1
  blr

.macro each_float instruction
.irp number, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31
  \instruction \number, (88 + 8 * (\number - 14))(3)
.endr
.endm

FUNCTION(_setjmp)
  mflr 0
  mfcr 5
  stw 1, 0(3)
  stw 0, 4(3)
  stw 5, 8(3)
  stmw 14, 12(3)
  each_float stfd
  li 3, 0
  blr

FUNCTION(_longjmp)
  lwz 1, 0(3)
  lwz 0, 4(3)
  lwz 5, 8(3)
  lmw 14, 12(3)
  each_float lfd
  mtlr 0
  mtcrf 0xff, 5
  mr. 3, 4
  bnelr
  li 3, 1
  blr

#endif
