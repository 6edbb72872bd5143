// Needs no library, and refers to code and data in each way that C has.
char byte = 1;
short half = 2;
int word = 3;
long table[600] = {4, [599] = 5};
double real = 6.5;
long zeros[3];
const char *const names[] = {"seven", "eight"};
long *pointer = &table[599];

int entry(int n);

__attribute__((noinline, section(".text.other"))) static int twice(int x) { return 2 * x + byte; }
int (*hook)(int) = twice;

__attribute__((noinline)) static int choose(int n) {
  switch (n) {
  case 0: return byte++;
  case 1: return twice(half++);
  case 2: return hook(word++);
  case 3: return (int)(*pointer + table[0]);
  case 4: return (int)(real * 1.25);
  case 5: return names[word & 1][1];
  case 6: return (int)++zeros[2];
  default: return twice(n);
  }
}

int entry(int n) {
  int sum = 0;
  while (n--) sum = 3 * sum + choose(n);
  return sum & 127;
}
