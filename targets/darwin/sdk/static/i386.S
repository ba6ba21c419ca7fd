#ifdef __i386__

#define FUNCTION(name) .section .text.name, "ax"; .globl name; name:

FUNCTION(_start)
  mov %esp, %eax
  and $-16, %esp
  sub $12, %esp
  push %eax
  call __start

FUNCTION(__switch_stack)
  mov 4(%esp), %eax
  mov 8(%esp), %esp
  call *%eax

/* The kernel expects the arguments directly above a return address, so ours moves into the number's slot. */
FUNCTION(__kernel)
  pop %edx
  mov (%esp), %eax
  mov %edx, (%esp)
  nopl 0x50415254(%eax) /* "TRAP", by which the simulator finds the next instruction */
  int $0x80
  push (%esp)
  jc 1f
  mov %edx, __second_result
  ret
1:
  mov %eax, errno
  or $-1, %eax
  ret

FUNCTION(_setjmp)
  mov 4(%esp), %eax
  mov (%esp), %ecx
  mov %ebx, (%eax)
  mov %esi, 4(%eax)
  mov %edi, 8(%eax)
  mov %ebp, 12(%eax)
  mov %esp, 16(%eax)
  mov %ecx, 20(%eax)
  xor %eax, %eax
  ret

FUNCTION(_longjmp)
  mov 4(%esp), %edx
  mov 8(%esp), %eax
  cmp $1, %eax
  adc $0, %eax
  mov (%edx), %ebx
  mov 4(%edx), %esi
  mov 8(%edx), %edi
  mov 12(%edx), %ebp
  mov 16(%edx), %esp
  pop %ecx
  jmp *20(%edx)

#endif
