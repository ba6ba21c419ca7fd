/* Registers that the kernel is allowed to change are left with rubbish in them. */
  .bss
  .p2align 3
simulator_stack: .space 8
thread_registers: .space 8
  .globl after_trap
after_trap: .space 8

  .text
  .globl enter_program, trap_entry

#if defined(__powerpc__)

enter_program:
  lis 5, simulator_stack@ha
  stw 1, simulator_stack@l(5)
  lis 5, thread_registers@ha
  addi 5, 5, thread_registers@l
  stw 2, 0(5)
  stw 13, 4(5)
  mtctr 3
  mr 1, 4
  .irp number, 0, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31
  li \number, 0
  .endr
  mtlr 0
  bctr

/* The frame: 8 arguments, 40 results, 48 the program's r1, lr, r2 and r13. */
trap_entry:
  mr 12, 1
  lis 11, simulator_stack@ha
  lwz 1, simulator_stack@l(11)
  stwu 1, -80(1)
  mflr 11
  stw 12, 48(1)
  stw 11, 52(1)
  stw 2, 56(1)
  stw 13, 60(1)
  .irp number, 3, 4, 5, 6, 7, 8, 9, 10
  stw \number, (8 + 4 * (\number - 3))(1)
  .endr
  lis 11, thread_registers@ha
  addi 11, 11, thread_registers@l
  lwz 2, 0(11)
  lwz 13, 4(11)
  mr 3, 0
  addi 4, 1, 8
  addi 5, 1, 40
  bl handle_trap
  lis 11, after_trap@ha
  lwz 11, after_trap@l(11)
  cmpwi 3, 0
  bne 1f
  addi 11, 11, 4
1:
  mtctr 11
  lwz 3, 40(1)
  lwz 4, 44(1)
  lwz 11, 52(1)
  mtlr 11
  lwz 2, 56(1)
  lwz 13, 60(1)
  lwz 1, 48(1)
  .irp number, 0, 5, 6, 7, 8, 9, 10, 11, 12
  li \number, -0x2153
  .endr
  mtcrf 0xc7, 0
  bctr

#elif defined(__i386__)

enter_program:
  mov %esp, simulator_stack
  mov 4(%esp), %eax
  mov %eax, after_trap
  mov 8(%esp), %esp
  .irp register, eax, ebx, ecx, edx, esi, edi, ebp
  xor %\register, %\register
  .endr
  jmp *after_trap

/* Above our own return address is the slot that the kernel skips, and then the arguments. */
trap_entry:
  mov %esp, %ecx
  mov simulator_stack, %esp
  and $-16, %esp
  sub $32, %esp
  mov %ecx, 24(%esp)
  mov %eax, (%esp)
  add $8, %ecx
  mov %ecx, 4(%esp)
  lea 16(%esp), %ecx
  mov %ecx, 8(%esp)
  call handle_trap
  neg %eax
  mov 16(%esp), %eax
  mov 20(%esp), %edx
  mov 24(%esp), %esp
  mov $0xdeaddead, %ecx
  ret

#else

enter_program:
  mov %rsp, simulator_stack(%rip)
  mov %rdi, after_trap(%rip)
  mov %rsi, %rsp
  .irp register, rax, rbx, rcx, rdx, rsi, rdi, rbp, r8, r9, r10, r11, r12, r13, r14, r15
  xor %\register, %\register
  .endr
  jmp *after_trap(%rip)

trap_entry:
  mov %rsp, %rcx
  mov simulator_stack(%rip), %rsp
  and $-16, %rsp
  .irp register, rcx, rcx, rcx, rcx, r9, r8, r10, rdx, rsi, rdi
  push %\register
  .endr
  lea -0x2000000(%rax), %rdi
  mov %rsp, %rsi
  lea 48(%rsp), %rdx
  call handle_trap
  neg %eax
  .irp register, rdi, rsi, rdx, r10, r8, r9, rax, rdx, rsp
  pop %\register
  .endr
  mov $0xdeaddead, %ecx
  mov %rcx, %r11
  ret

#endif

  .section .note.GNU-stack, "", @progbits
