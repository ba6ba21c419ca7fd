/* The two crossings between the program and the simulator, in trap.S. */
#ifndef SIMULATOR_TRAP_H
#define SIMULATOR_TRAP_H

/* Jumps to the program, with every other register zero. */
void enter_program(unsigned long entry, unsigned long stack) __attribute__((noreturn));

/* Replaces the program's trap instruction. Moves to the simulator's stack and calls handle_trap. */
void trap_entry(void);

/* Where the program resumes on PowerPC: the address after its trap. */
extern unsigned long after_trap;

/* Stores the two results, or an error number in the first, and returns whether the call failed. */
int handle_trap(long number, const long *argument, long results[2]);

#endif
