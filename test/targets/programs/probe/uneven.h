/* Does nothing. Calling it links uneven.c. */
void leave_kernel_uneven(void);
