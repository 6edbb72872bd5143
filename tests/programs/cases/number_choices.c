// C23's fminimum_num and fmaximum_num pass over a NaN, and put -0 below 0.
#include <math.h>
#include <stdio.h>

volatile double values[] = {-0.0, 0.0, 1.5, -2, INFINITY, NAN};

int main(void) {
  enum { COUNT = sizeof values / sizeof *values };
  for (int i = 0; i < COUNT; i++)
    for (int j = 0; j < COUNT; j++)
      printf("%g %g\n", __builtin_fminimum_num(values[i], values[j]),
             __builtin_fmaximum_numf((float)values[i], (float)values[j]));
  return 0;
}
