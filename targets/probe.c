/* What `tsc2c build` and the source kit build to learn whether a compiler takes a flag. A flag may work for an empty
 * program only: 10.0's compiler names a section after each function or variable, and its assembler refuses a name of
 * more than 16 characters. */
#include <stdlib.h>

double a_variable_with_a_long_name = 0.5;

double a_function_with_a_long_name(double factor) {
  return a_variable_with_a_long_name * factor + 1;
}

int main(void) {
  return a_function_with_a_long_name(atoi("2")) > 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
