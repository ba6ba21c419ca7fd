#ifdef __x86_64__

#define FUNCTION(name) .section .text.name, "ax"; .globl name; name:
#define UNIX_CALLS 0x2000000

FUNCTION(_start)
  mov %rsp, %rdi
  and $-16, %rsp
  call __start

FUNCTION(__switch_stack)
  mov %rsi, %rsp
  call *%rdi

FUNCTION(__kernel)
  lea UNIX_CALLS(%rdi), %eax
  mov %rsi, %rdi
  mov %rdx, %rsi
  mov %rcx, %rdx
  mov %r8, %r10
  mov %r9, %r8
  mov 8(%rsp), %r9
  nopl 0x50415254(%rax) /* "TRAP", by which the simulator finds the next instruction */
  syscall
  jc 1f
  mov %rdx, __second_result(%rip)
  ret
1:
  mov %eax, errno(%rip)
  or $-1, %rax
  ret

FUNCTION(_setjmp)
  mov (%rsp), %rcx
  mov %rbx, (%rdi)
  mov %rbp, 8(%rdi)
  mov %r12, 16(%rdi)
  mov %r13, 24(%rdi)
  mov %r14, 32(%rdi)
  mov %r15, 40(%rdi)
  mov %rsp, 48(%rdi)
  mov %rcx, 56(%rdi)
  xor %eax, %eax
  ret

FUNCTION(_longjmp)
  mov %esi, %eax
  cmp $1, %eax
  adc $0, %eax
  mov (%rdi), %rbx
  mov 8(%rdi), %rbp
  mov 16(%rdi), %r12
  mov 24(%rdi), %r13
  mov 32(%rdi), %r14
  mov 40(%rdi), %r15
  mov 48(%rdi), %rsp
  pop %rcx
  jmp *56(%rdi)

#endif
