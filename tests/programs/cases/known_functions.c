// Calls of sqrt and bcmp, which are mostly made inline.
#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

static volatile double inputs[] = {2, 0, -0.0, -1, INFINITY, NAN};
static char first[32], second[32];
static char *volatile sides[] = {first, second};

int main(void) {
  for (int i = 0; i < 6; i++) {
    errno = 0;
    double root = sqrt(inputs[i]) + sqrtf((float)inputs[i]);
    printf("%a %d\n", root, errno);
  }
  for (int changed = 0; changed < 32; changed++) {
    second[changed] = 1;
    const char *a = sides[0], *b = sides[1];
    printf("%d%d%d%d%d%d\n", !memcmp(a, b, 3), !memcmp(a, b, 7), !memcmp(a, b, 12),
           !memcmp(a, b, 16), !memcmp(a, b, 21), !memcmp(a, b, 32));
    second[changed] = 0;
  }
  return 0;
}
